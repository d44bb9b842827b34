'use strict'
// The wording of the thinking readout, in the browser and in the terminal. `{name}` is a placeholder, as dsh has it.

const en = {
  title: 'Thinking tokens (session)',
  tok: '{count} tok',
  turn: '{count} turn',
  turns: '{count} turns',
  ofOutput: 'Thinking / output of reasoning turns ({base})',
  ofOutputHelp:
    'The share of thinking in all that the model wrote, over the turns in which it thought. Turns with no thinking do not dilute it.',
  ofTotal: 'Thinking / all tokens of reasoning turns ({base})',
  ofTotalHelp: 'The same share, of everything billed for those turns: input, output, cache reads and cache writes.',
  reasoningTurns: 'Reasoning turns',
  reasoningTurnsHelp: 'Turns in which the model thought, out of all that were started.',
  uncounted: 'Turns with no reported count',
  uncountedHelp: 'The provider sent the thinking as text but no count of it, so the figure is estimated.',
  estimate: '~ marks an estimate: the provider reported no count.',
  estimateHelp:
    'The output that was billed is shared between the thinking and the rest of the reply, by the size of their text. If far more was billed than is shown, as when a model only summarises its thinking, the excess is thinking. A reply that has no bill, such as a stopped one, is counted from its text, and so its output is an estimate too.',
  classicEstimateHelp:
    'With no reported count, thinking is priced from its text: one token per Chinese, Japanese or Korean character, one per 2.5 characters of other non-Latin scripts, and one per 4 of anything else. If that makes a reply larger than its billed output, it is scaled down to the bill. If the bill is under a third of it, the thinking is taken as unbilled and added to the output.',
  scope: 'Scope: the whole session, {turns}.',
  scopeWithInherited: 'Scope: this branch and the turns that it inherited, {turns} in all.',
  scopeOwn: 'Scope: this branch only, {turns}.',
  scopeHelp:
    'Paging, compaction and reloads do not change these figures. Failed attempts, compaction itself and subagents are not counted.',
  noReply: '{turns} produced no reply.',
  noReplyHelp: 'A turn that failed or was stopped before its reply has no tokens to report. It may still have thought.',
  inherited: 'Inherited history is left out.',
  inheritedHelp: 'This session was branched from another. The turns that it inherited count there, not here.',
  models: 'By model',
  perTurn: 'Per turn',
  columnTurn: 'Turn',
  columnThinking: 'Thinking',
  columnOutput: 'Output',
  columnSource: 'Source',
  columnModel: 'Model',
  columnShare: 'Of output',
  reported: 'Reported',
  estimated: 'Estimated',
  mixed: 'Both',
  none: 'None',
  running: 'Running',
}

/** @type {typeof en} */
const zh = {
  title: '思考 token（会话）',
  tok: '{count} tok',
  turn: '{count} 轮',
  turns: '{count} 轮',
  ofOutput: '思考 / 推理输出（{base}）',
  ofOutputHelp: '在有思考的轮次里，思考占模型全部输出的比例。没有思考的轮次不会稀释它。',
  ofTotal: '思考 / 推理轮次的全部 token（{base}）',
  ofTotalHelp: '同样的比例，但以这些轮次计费的全部 token 为基准：输入、输出、缓存读取和缓存写入。',
  reasoningTurns: '推理轮次',
  reasoningTurnsHelp: '模型有思考的轮数，以及已开始的总轮数。',
  uncounted: '未报告计数的轮次',
  uncountedHelp: '提供商发来了思考文本，却没有给出计数，所以这部分数字是估算的。',
  estimate: '~ 表示估算：提供商没有报告计数。',
  estimateHelp:
    '按文本的多少，把计费的输出分摊给思考和回复的其余部分。若计费远多于显示的内容（如模型只给出思考摘要），多出的部分都算作思考。没有账单的回复（如被停止的）按文本计数，因此它的输出也是估算值。',
  classicEstimateHelp:
    '没有报告计数时按思考文本估算：中日韩文字每字 1 个 token，其他非拉丁文字每 2.5 个字符 1 个，其余每 4 个字符 1 个。若回复因此超过计费输出，就按比例缩小到计费值；若计费输出不足它的三分之一，则视为思考未计入输出，另行加上。',
  scope: '范围：整个会话，{turns}。',
  scopeWithInherited: '范围：此分支及其继承的轮次，共 {turns}。',
  scopeOwn: '范围：仅此分支，{turns}。',
  scopeHelp: '翻页、压缩和重新加载都不会改变这些数字。失败的尝试、压缩本身和子代理不计在内。',
  noReply: '其中 {turns}未产生回复。',
  noReplyHelp: '在回复之前失败或被停止的轮次没有可报告的 token，但这不代表它没有思考。',
  inherited: '继承的历史未计入。',
  inheritedHelp: '此会话是从另一个会话分叉而来的，继承的轮次算在原会话里。',
  models: '按模型',
  perTurn: '逐轮',
  columnTurn: '轮次',
  columnThinking: '思考',
  columnOutput: '输出',
  columnSource: '思考来源',
  columnModel: '模型',
  columnShare: '占输出比',
  reported: '已报告',
  estimated: '估算',
  mixed: '两者兼有',
  none: '无',
  running: '进行中',
}

module.exports = { en, zh }
