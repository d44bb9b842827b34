// The wording of the settings form.

export const en = {
  counterLabel: 'Counter',
  counterHint:
    'calibrated and classic estimate. For exact counts: deepseek or hf:owner/model, fetched once from Hugging Face, or the path of a tokenizer.json.',
  counterInvalid: 'Enter calibrated, classic, deepseek, hf:owner/model, or a path that is absolute or starts with ~/.',
  localeLabel: 'Language of results',
  localeHint: 'What the model reads. Cards and the thinking readout always follow this page.',
  localeOfDsh: "As picked in dsh's settings, else the system's",
  pageBytesLabel: 'Page size in bytes',
  pageBytesHint: "Longer text comes in pages. Lower this if you lowered dsh's cap on tool results.",
  pageBytesInvalid: 'Enter a whole number from {min} to {max}.',
  changed: 'Changed',
  reset: 'Reset to default',
  save: 'Save',
  saving: 'Saving…',
  saveFailed: 'dsh did not save this. Your edits are still here.',
  readOnly: 'Settings cannot be changed from this page.',
  toolsOff: 'There are no settings while the tools are switched off.',
}

export const zh: typeof en = {
  counterLabel: '计数器',
  counterHint:
    'calibrated 和 classic 是估算。要精确计数，可填 deepseek 或 hf:owner/model（仅从 Hugging Face 下载一次），或 tokenizer.json 的路径。',
  counterInvalid: '请填写 calibrated、classic、deepseek、hf:owner/model，或绝对路径、以 ~/ 开头的路径。',
  localeLabel: '结果的语言',
  localeHint: '指模型读到的文字。卡片和思考统计始终跟随本页面的语言。',
  localeOfDsh: '跟随 dsh 设置，未设置时跟随系统',
  pageBytesLabel: '每页字节数',
  pageBytesHint: '更长的文本会分页返回。若调低了 dsh 对工具结果的上限，请同时调低此项。',
  pageBytesInvalid: '请填写 {min} 到 {max} 之间的整数。',
  changed: '已修改',
  reset: '恢复默认',
  save: '保存',
  saving: '保存中…',
  saveFailed: 'dsh 未能保存，你的修改仍保留在这里。',
  readOnly: '无法在此页面修改设置。',
  toolsOff: '工具已关闭，没有可用的设置。',
}
