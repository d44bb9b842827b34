// The Usage page's wording: what it shares with the terminal, and its own.
import terminal from '../../report/words/sessions'

type Prefixed<Prefix extends string, Words> = {
  [Name in keyof Words & string as Words[Name] extends string ? `${Prefix}.${Name}` : never]: string
}

/** The plain strings among `words`, as dsh's flat dictionaries need them. */
function prefixed<Prefix extends string, Words extends object>(prefix: Prefix, words: Words) {
  const plain = Object.entries(words).filter(([, text]) => typeof text === 'string')
  return Object.fromEntries(plain.map(([name, text]) => [`${prefix}.${name}`, text])) as Prefixed<Prefix, Words>
}

const sharedWith = ({ billed, untitled }: typeof terminal.en) => ({
  ...prefixed('usage', { ...billed, cost: billed.cost() }),
  ...prefixed('usageBy', billed.by),
  usageCostIn: billed.cost('{currency}'),
  usageUnpriced: billed.unpriced('{models}'),
  usageUntitled: untitled,
})

export const en = {
  ...sharedWith(terminal.en),
  usage: 'Usage',
  usageLink: 'Usage of all sessions',
  usagePeriod: 'Period',
  usageToday: 'Today',
  usageDays: '{count} days',
  usageAll: 'All time',
  usageBy: 'Group by',
  usageTokens: 'Billed tokens',
  usageCached: 'Input from the cache',
  usageThought: 'Thinking in output',
  usageAllInput: 'All input',
  usageUncached: 'Not cached',
  usagePeak: 'Peak {peak}',
  usageChart: '{name}, {first} to {last}. The table by day has the figures.',
  usageTotal: 'Total',
  usageLargest: 'The largest {count} of {total} rows.',
  usageReading: 'Reading the session logs…',
  usageProblems: 'Not read, and missing from these figures: {count}',
  usageNoAnswer:
    'dsh did not answer. Check that it is running, and that the tools of this plugin are switched on under Plugins.',
  usageScope:
    'From the session logs on this machine. Web search, auto-review and titles log no bill, so an invoice can be higher.',
  usageNoPrices: 'To see costs, set a price file under Plugins, Token tools.',
  'usageRow.(system)': 'System prompt and injected context',
  'usageRow.(schemas)': 'Tool definitions',
  'usageRow.(user)': 'Your messages',
  'usageRow.(assistant)': "The model's replies",
  'usageRow.(other results)': 'Other tool results',
}

export const zh: typeof en = {
  ...sharedWith(terminal.zh),
  usage: '用量',
  usageLink: '所有会话的用量',
  usagePeriod: '时段',
  usageToday: '今天',
  usageDays: '{count} 天',
  usageAll: '全部',
  usageBy: '分组方式',
  usageTokens: '计费 token',
  usageCached: '输入的缓存命中率',
  usageThought: '思考占输出比',
  usageAllInput: '全部输入',
  usageUncached: '未命中缓存',
  usagePeak: '最高 {peak}',
  usageChart: '{name}，{first} 至 {last}。具体数字见按日期分组的表格。',
  usageTotal: '合计',
  usageLargest: '共 {total} 行，仅列最大的 {count} 行。',
  usageReading: '正在读取会话日志…',
  usageProblems: '有 {count} 项无法读取，未计入这些数字',
  usageNoAnswer: 'dsh 没有响应。请确认它正在运行，并且已在“插件”中启用本插件的工具。',
  usageScope: '数据来自本机的会话日志。网页搜索、自动审查和标题生成不记录用量，所以实际账单可能更高。',
  usageNoPrices: '如需查看费用，请在“插件”中为本插件设置价格文件。',
  'usageRow.(system)': '系统提示词与注入的上下文',
  'usageRow.(schemas)': '工具定义',
  'usageRow.(user)': '你的消息',
  'usageRow.(assistant)': '模型的回复',
  'usageRow.(other results)': '其他工具结果',
}
