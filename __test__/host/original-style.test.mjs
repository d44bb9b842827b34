import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as plugin from '../fixtures/original-style.mjs'
import { toolsIn } from '../support/tools.mjs'

test("an entry in the original's style reproduces the sample figures of its manual", async () => {
  const { text } = await toolsIn({ 'b1.md': 'a'.repeat(304), 'b2.md': 'a'.repeat(104) }, {}, plugin)
  const document = `# 总览\n\n\n## 安装\n\n${'a'.repeat(390)}\n\n\n\n## 使用\n${'a'.repeat(1191)}\n`
  assert.deepEqual((await text('split_by_headings', { text: document, budget: 150 })).split('\n'), [
    '按标题切分完成: 共 3 节（切分级别 ≤ H2，合计 ~404 tokens），单节预算 150 tokens',
    '1. [H1] 总览 | 第 1~3 行 | ~2 tokens (0.5%)',
    '2. [H2] 安装 | 第 4~9 行 | ~100 tokens (24.8%)',
    '3. [H2] 使用 | 第 10~11 行 | ~300 tokens (74.3%)  ⚠ 超预算',
  ])
  assert.deepEqual((await text('budget_overview', { files: 'b1.md,b2.md', budget: 50 })).split('\n'), [
    'Token 预算看板: 2 个文件，合计 ~102 tokens / 408 字符',
    '总预算 50 tokens → 占用 204.0%（超出 52 tokens）',
    '1. b1.md | ~76 tokens (74.5%) | 304 字符',
    '2. b2.md | ~26 tokens (25.5%) | 104 字符',
  ])
})
