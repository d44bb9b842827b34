'use strict'
// The wording of counters, and of a tokenizer or a binary that does not load.
const files = require('./files')

/** What went wrong with a tokenizer, by the error's `problem`. @typedef {Record<string, (error: import('../../native/types').Failure) => string>} Problems */
/** @typedef {import('../..').SkipReason} Reason */

/** @param {number} bytes */
const mebibytes = (bytes) => `${bytes / 2 ** 20} MiB`
/** @type {(receivedBytes: number, totalBytes?: number) => string} */
const megabytesOf = (receivedBytes, totalBytes) =>
  `${(receivedBytes / 1e6).toFixed(1)}${totalBytes ? ` / ${(totalBytes / 1e6).toFixed(1)}` : ''} MB`

const RETRY_EN = 'Try again, set HF_ENDPOINT to a mirror of the hub, or give the path of a tokenizer.json.'
/** @type {Problems} */
const PROBLEMS_EN = {
  unread: ({ reason }) => files.en.reasons[/** @type {Reason} */ (reason)],
  lfsPointer: () => 'it is a Git LFS pointer, not the file itself. Run `git lfs pull` in its repository.',
  unusable: ({ detail }) => `not a usable tokenizer.json (${detail})`,
  tokenTooLong: ({ max }) => `it has a token of more than ${max} bytes, which is the limit`,
  idTooLarge: ({ max }) => `it has a token id above ${max}, which is the limit`,
  failedOnText: ({ detail }) => detail,
  unbrokenText: ({ max }) =>
    `the text goes on for more than ${mebibytes(max)} with hardly a break, which is the limit for an exact count. ` +
    'Use the calibrated counter.',
  badName: () => 'a name on the hub has the form hf:owner/model, or hf:model',
  badEndpoint: () => 'HF_ENDPOINT must be an http or https address, such as https://huggingface.co, with no password',
  badToken: () => 'HF_TOKEN holds a character that no token has. Set it again, or unset it.',
  offline: () =>
    'it is not in the cache, and HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE is set. Unset that once, to fetch it.',
  unreachable: ({ host, detail }) => `could not reach ${host} (${detail}). ${RETRY_EN}`,
  stalled: ({ host, timeoutSeconds }) => `${host} sent nothing for ${timeoutSeconds} s. ${RETRY_EN}`,
  cutShort: ({ host }) => `the download from ${host} was cut short. ${RETRY_EN}`,
  badRedirect: ({ host }) => `${host} redirects without end, or to an address that is not secure. ${RETRY_EN}`,
  tooLarge: ({ host, maxBytes }) => `the file on ${host} is larger than the limit of ${mebibytes(maxBytes)}`,
  notTokenizer: ({ host, detail }) => `what ${host} sent is not a usable tokenizer.json (${detail}). ${RETRY_EN}`,
  notCached: ({ cache, detail }) =>
    `could not save it in ${cache} (${detail}). Set XDG_CACHE_HOME to a folder that you can write to.`,
  refused: ({ host, status }) => {
    const answer = `${host} answered ${status}.`
    if (status === 404) return `${answer} Check the name, and that the model has a tokenizer.json.`
    if (status !== 401 && status !== 403) return `${answer} ${RETRY_EN}`
    return (
      `${answer} Check the name. If the model is private or gated, set HF_TOKEN to a token that may read it; ` +
      'if this host does not serve it, set HF_ENDPOINT to one that does.'
    )
  },
}

const RETRY_ZH = '请重试、把 HF_ENDPOINT 设为镜像站，或改用 tokenizer.json 的路径。'
/** @type {Problems} */
const PROBLEMS_ZH = {
  unread: ({ reason }) => files.zh.reasons[/** @type {Reason} */ (reason)],
  lfsPointer: () => '这是 Git LFS 指针，而不是文件本身。请在其仓库中运行 `git lfs pull`。',
  unusable: ({ detail }) => `不是可用的 tokenizer.json（${detail}）`,
  tokenTooLong: ({ max }) => `有 token 的长度超过上限 ${max} 字节`,
  idTooLarge: ({ max }) => `有 token 的 id 超过上限 ${max}`,
  failedOnText: ({ detail }) => `无法处理这段文本（${detail}）`,
  unbrokenText: ({ max }) => `文本中有超过 ${mebibytes(max)} 几乎不间断的内容，超出精确计数的上限。请改用 calibrated。`,
  badName: () => 'Hub 上的名称应写作 hf:owner/model 或 hf:model',
  badEndpoint: () => 'HF_ENDPOINT 必须是不含密码的 http 或 https 地址，例如 https://huggingface.co',
  badToken: () => 'HF_TOKEN 含有令牌中不会出现的字符。请重新设置或取消它。',
  offline: () => '缓存中没有它，而 HF_HUB_OFFLINE 或 TRANSFORMERS_OFFLINE 已设置。请暂时取消该变量以便下载。',
  unreachable: ({ host, detail }) => `无法连接 ${host}（${detail}）。${RETRY_ZH}`,
  stalled: ({ host, timeoutSeconds }) => `${host} 已有 ${timeoutSeconds} 秒没有响应。${RETRY_ZH}`,
  cutShort: ({ host }) => `从 ${host} 的下载中断。${RETRY_ZH}`,
  badRedirect: ({ host }) => `${host} 反复重定向，或重定向到不安全的地址。${RETRY_ZH}`,
  tooLarge: ({ host, maxBytes }) => `${host} 上的文件超过上限 ${mebibytes(maxBytes)}`,
  notTokenizer: ({ host, detail }) => `${host} 返回的不是可用的 tokenizer.json（${detail}）。${RETRY_ZH}`,
  notCached: ({ cache, detail }) => `无法保存到 ${cache}（${detail}）。请把 XDG_CACHE_HOME 设为可写的目录。`,
  refused: ({ host, status }) => {
    const answer = `${host} 返回 ${status}。`
    if (status === 404) return `${answer}请检查名称，并确认该模型带有 tokenizer.json。`
    if (status !== 401 && status !== 403) return answer + RETRY_ZH
    return (
      `${answer}请检查名称。若模型是私有或受限的，请把 HF_TOKEN 设为有权读取它的令牌；` +
      '若该站点不提供此模型，请把 HF_ENDPOINT 设为其他站点。'
    )
  },
}

const en = {
  /** @type {(counter: string, exact: boolean) => string} */
  counter: (counter, exact) => {
    if (exact) return `Counter: ${counter} (exact)`
    const rule = counter === 'classic' ? '0.6 tokens per Han character, 0.25 per other' : 'fitted to a modern tokenizer'
    return `Counter: ${counter} (an estimate: ${rule})`
  },
  /** @type {(receivedBytes: number, totalBytes?: number) => string} */
  fetchingTokenizer: (receivedBytes, totalBytes) => `Fetching the tokenizer: ${megabytesOf(receivedBytes, totalBytes)}`,
  /** @type {import('../types').ErrorWords} */
  errors: {
    ERR_TOKENIZER: (error) =>
      error.problem === 'unknownCounter'
        ? 'counter must be calibrated, classic, deepseek, hf:owner/model or the path of a tokenizer.json; ' +
          `there is no ${error.path}`
        : `tokenizer ${error.path}: ${PROBLEMS_EN[error.problem]?.(error)}`,
    ERR_NO_BINARY: ({ platform, missingPackage }) =>
      `dsh-token-native has no binary that loads on ${platform}. ` +
      (missingPackage
        ? `Its optional dependency ${missingPackage} is not installed: install again on this machine, without ` +
          '--omit=optional or --no-optional, or install the release tarball, which holds every binary.'
        : 'Install the release tarball if it covers this platform; otherwise install Rust (https://rustup.rs), run ' +
          '`npm run build` in a clone of the repository and install that folder.'),
  },
}

/** @type {typeof en} */
const zh = {
  counter: (counter, exact) => {
    if (exact) return `计数器: ${counter}（精确）`
    return `计数器: ${counter}（估算口径: ${counter === 'classic' ? 'CJK 约 0.6 token/字，其他约 0.25/字符' : '按现代 tokenizer 校准'}）`
  },
  fetchingTokenizer: (receivedBytes, totalBytes) => `正在下载 tokenizer: ${megabytesOf(receivedBytes, totalBytes)}`,
  errors: {
    ERR_TOKENIZER: (error) =>
      error.problem === 'unknownCounter'
        ? `counter 必须是 calibrated、classic、deepseek、hf:owner/model 或 tokenizer.json 的路径；找不到 ${error.path}`
        : `无法使用 tokenizer ${error.path}: ${PROBLEMS_ZH[error.problem]?.(error)}`,
    ERR_NO_BINARY: ({ platform, missingPackage }) =>
      `dsh-token-native 没有可在 ${platform} 上加载的二进制文件。` +
      (missingPackage
        ? `它的可选依赖 ${missingPackage} 未安装：请在本机重新安装，不要使用 --omit=optional 或 --no-optional；` +
          '或安装发布的 tarball，其中含有所有平台的二进制文件。'
        : '若发布的 tarball 覆盖此平台，请安装它；否则请安装 Rust（https://rustup.rs），在仓库的克隆中运行 ' +
          '`npm run build`，再安装该目录。'),
  },
}

module.exports = { en, zh }
