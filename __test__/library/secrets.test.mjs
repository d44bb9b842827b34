// What a pack and a search keep out. The secrets here are made as the tests run.
import assert from 'node:assert/strict'
import { createHash, createPrivateKey } from 'node:crypto'
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { findPassages, packFiles } from '../../index.js'
import { cli, folderWith, POSIX } from '../support/files.mjs'

const pack = (root, paths = ['.'], options = {}) => packFiles(paths, { root, budget: 1_000_000, ...options })
const filled = (names, text) => Object.fromEntries(names.map((name) => [name, text]))
const listOf = (names) => names.trim().split(/\s+/).sort()
const bytes = (seed) => createHash('sha512').update(String(seed)).digest()
const random = (length, seed = length) => bytes(seed).toString('base64').replace(/\W/g, '').slice(0, length)
const hex = (length) => bytes(length).toString('hex').slice(0, length)

function ed25519(seed) {
  const key = Buffer.concat([Buffer.from('302e020100300506032b657004220420', 'hex'), bytes(seed).subarray(0, 32)])
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' }).export({ format: 'pem', type: 'pkcs8' })
}

const SECRET_FILES = listOf(`
  .env .env.local api/.env.production prod.env prod.env.bak .env~ .env-staging .envrc .flaskenv .dev.vars env.local
  .npmrc .pypirc .netrc .pgpass .my.cnf .s3cfg .htpasswd .git-credentials .vault-token .vault_pass .bash_history .secrets
  secrets/db_password.txt secrets/anything deploy/credentials/a.json app-secrets.yaml secrets.prod.yaml client_secret_1.json
  application_default_credentials.json config/credentials.yml.enc serviceAccountKey.json service-account.json x-adminsdk-1.json
  kubeconfig kubeconfig.yaml key.properties keystore.properties token.json api_key.txt passwords.csv auth.json
  id_rsa id_rsa.old deploy_ed25519 ssh_host_rsa_key tls/Server.KEY server.key.orig a.pem a.p8 a.ovpn
  prod.tfvars prod.tfvars.json terraform.tfstate terraform.tfstate.backup wp-config.php local.settings.json
  template-service.env #old.env# 密码.txt .aws/sso/cache/a.json .ssh/config .docker/config.json .config/gh/hosts.yml`)
const HARMLESS_FILES = listOf(`
  .env.example .env.sample config/secrets.example.yaml example.env credentials.json.template .env.dist id_ed25519.pub
  secrets.js secrets/store.go secrets/README.md docs/secrets.md credentials.py env.ts next.env.d.ts key.rs keyboard.json
  password_reset.txt tokenizer.json tokens.json locales/en/auth.json .envoy.yaml crates/secrets/Cargo.toml history.md .gitignore Makefile`)

test('files that usually hold secrets stay out, even if they are named, and their examples and code stay in', async () => {
  const root = folderWith({ ...filled(SECRET_FILES, 'hunter2'), ...filled(HARMLESS_FILES, 'harmless') })
  for (const paths of [['.'], ['**'], [...SECRET_FILES, ...HARMLESS_FILES]]) {
    const { whole, skipped } = await pack(root, paths)
    assert.deepEqual(whole.sort(), HARMLESS_FILES)
    assert.deepEqual(
      skipped,
      SECRET_FILES.map((path) => ({ path, reason: 'secret' })),
    )
    assert.deepEqual((await findPassages('hunter2', paths, { root })).passages, [])
  }
  assert.equal((await pack(root, ['.'], { includeSecrets: true })).skipped.length, 0)
  assert.equal((await findPassages('hunter2', ['.env'], { root, includeSecrets: true })).passages[0].text, 'hunter2')
})

test('each well-known shape of token is masked, and the result says where', async () => {
  const web = (value) => Buffer.from(JSON.stringify(value)).toString('base64url')
  const secrets = [
    ['', `sk-${hex(32)}`],
    ['', `sk-ant-api03-${random(10)}_${random(40)}-AA`],
    ['\\n', `sk_live_${random(24)}`],
    ['?key=', `ghp_${random(36)}`],
    ['', `github_pat_${random(22)}_${random(59)}`],
    ['', `xoxb-1234567890-${random(24)}`],
    ['https://hooks.slack.com/services/', `T0${random(8)}/B0${random(8)}/${random(24)}`],
    ['', `AKIA${hex(16).toUpperCase()}`],
    ['aws_secret_access_key = ', random(40)],
    ['', `LTAI${random(20)}`],
    ['', `AKID${random(32)}`],
    ['AccountKey=', bytes(1).toString('base64')],
    ['', `SG.${random(22)}.${random(43)}`],
    ['Bearer ', `${web({ alg: 'HS256' })}.${web({ sub: 'kettle' })}.${random(43)}`],
    ['client-key-data: ', Buffer.from(ed25519(1)).toString('base64')],
    ['postgres://admin:', 'hunter2', '@db:5432/x'],
    ['\x1B[1;32m', `ghp_${random(37)}`],
    ['\\u0022', `sk-${hex(33)}`],
    ['\\"SecretAccessKey\\": \\"', random(40)],
    ['postgres:\\/\\/app:', '$up3r', '@/app'],
    ['postgres://app:', 'Xk3/9f+L', '@db'],
    ['redis://:', 'p@ss%21', '@cache'],
  ]
  const source = (mask) =>
    secrets.map(([before, secret, after = '']) => `use('${before}${mask ?? secret}${after}')\n`).join('')
  const root = folderWith({ 'a.js': source() })
  const { text, masked } = await pack(root, ['a.js'])
  assert.equal(text, `<file path="a.js">\n${source('[secret]')}</file>\n`)
  assert.deepEqual(
    masked,
    secrets.map((_, index) => ({ path: 'a.js', line: index + 1 })),
  )
  const found = await findPassages('use', ['a.js'], { root })
  assert.deepEqual([`${found.passages[0].text}\n`, found.masked], [source('[secret]'), masked])
  assert.ok((await pack(root, ['a.js'], { includeSecrets: true })).text.includes(source()))
})

test('a private key is masked however it is written, and the lines after it keep their numbers', async () => {
  const body = bytes(2).toString('base64').slice(0, 64)
  const pgp = `-----BEGIN PGP PRIVATE KEY BLOCK-----\n${'Comment: of the kettle\n'.repeat(20)}\n${body}\nab=\n-----END PGP PRIVATE KEY BLOCK-----`
  const keys = Array.from({ length: 40 }, (_, seed) => ed25519(seed))
  const written = [
    ...keys.map((key) => JSON.stringify({ key }).replaceAll('/', '\\/').replaceAll('+', '\\u002B')),
    keys[0].replaceAll('\n', '\r\n'),
    keys[1]
      .split('\n')
      .map((line) => `  key.append("${line}\\n");`)
      .join('\n'),
    keys[2].split('\n').slice(0, 2).join('\n'),
    pgp,
  ]
  for (const key of written) {
    const root = folderWith({ 'a.txt': `before\n${key}\n\nafter the kettle\n` })
    const { text, masked } = await pack(root)
    assert.doesNotMatch(text, /[\w+/]{12}/)
    assert.deepEqual(
      [masked, text.split('\n').indexOf('after the kettle')],
      [[{ path: 'a.txt', line: 2 }], key.split('\n').length + 3],
    )
  }
})

test('code that only speaks of secrets stays whole', async () => {
  const text = `const OPENING = '-----BEGIN RSA PRIVATE KEY-----'
const aVeryLongNameThatGoesOnForMoreThanFortyCharacters = true
const CLOSING = '-----END RSA PRIVATE KEY-----'
const shapes = [/^sk-[a-f0-9]{32}$/, 'ghp_', 'AKIA', 'sk-${'x'.repeat(32)}', 'sk-fading-circle-with-2-long-words']
const urls = ['https://user:password@host', \`mysql://\${user}:\${pass}@db\`, 'amqp://%s:%s@mq', 'http://localhost:80/a@b', 'ssh://git@host:22']
const more = ['docker://alpine:3.19@sha256:ab', 'http://localhost:3000?to=bob@example.com', hvs.get_current_configuration_values()]
const H = "-----BEGIN PRIVATE KEY-----"
function keep() {} // https://github.com/nodejs/node/blob/main/test/fixtures/PKCS8Keys
const task-${random(32)} = \`-----BEGIN CERTIFICATE-----\n${random(64)}\n-----END CERTIFICATE-----\`
`
  const { text: prompt, masked } = await pack(folderWith({ 'a.js': text }))
  assert.deepEqual([prompt, masked], [`<file path="a.js">\n${text}</file>\n`, []])
})

test("what a shell's * names brings in neither a secret nor a file from elsewhere", POSIX, () => {
  const outer = folderWith({
    'private/diary.md': 'dear',
    'other/a.md': 'x',
    'w/prod.env': 'dear',
    'w/b.md': 'x',
    'w/.git/HEAD': '',
  })
  const cwd = join(outer, 'w')
  mkdirSync(join(cwd, 'd'))
  const links = {
    'notes.md': '../private/diary.md',
    folder: '../private',
    'settings.md': 'prod.env',
    'd/far.md': '../../private/diary.md',
  }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name))
  const star = [...readdirSync(cwd).filter((name) => name !== '.git'), 'folder/diary.md']
  for (const [from, paths] of [
    [cwd, ['.']],
    [cwd, star],
    [join(outer, 'other'), star.map((name) => join(cwd, name))],
  ]) {
    const run = (...args) => cli([...args, ...paths, '../other', '--budget=1k'], { cwd: from })
    const { stdout, stderr } = run('pack')
    assert.deepEqual(stdout.match(/\w+\.md(?=")/g), ['b.md', 'a.md'])
    assert.match(stderr, /prod\.env \| may hold secrets[^]*--include-secrets/)
    assert.doesNotMatch(run('find', 'dear').stdout, /==>/)
  }
  assert.match(cli(['pack', 'prod.env', '--include-secrets', '--budget=1k'], { cwd }).stdout, /dear/)
})
