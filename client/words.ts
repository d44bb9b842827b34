// The readout's wording: what it shares with the terminal, and its own controls. dsh falls back to English.
import shared from '../report/thinking-words'

const en = {
  ...shared.en,
  pill: 'Thinking tokens: {figures}',
  explain: 'Explain: {label}',
  back: 'Back to the overview',
  chart: 'Thinking against output, turns {first} to {last}',
  chartTurn: 'Turn {turn}: {thinking} of {output}',
  otherOutput: 'Other output',
  filters: 'Turns to list',
  hidden: '{count} hidden',
  empty: 'No turn matches these filters.',
  newer: 'Newer',
  older: 'Older',
  page: 'page {page} of {pages}',
  jump: 'Go to turn {turn}',
  jumpColumn: 'Go to',
  unreachable: 'Turn {turn} is not on the page. Load earlier messages in the chat, then try again.',
}

const zh: typeof en = {
  ...shared.zh,
  pill: '思考 token：{figures}',
  explain: '说明：{label}',
  back: '返回概览',
  chart: '第 {first} 至 {last} 轮的思考与输出',
  chartTurn: '第 {turn} 轮：{thinking} / {output}',
  otherOutput: '其他输出',
  filters: '要列出的轮次',
  hidden: '已隐藏 {count}',
  empty: '没有符合筛选条件的轮次。',
  newer: '较新',
  older: '较早',
  page: '第 {page} / {pages} 页',
  jump: '跳转到第 {turn} 轮',
  jumpColumn: '跳转',
  unreachable: '第 {turn} 轮不在当前页面上。请先在对话中加载更早的消息，再试一次。',
}

export const dictionaries = { en, zh }
export type Translate = (key: keyof typeof en, values?: Record<string, string | number>) => string
