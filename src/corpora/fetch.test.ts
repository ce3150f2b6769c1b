import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest'
import { fixture } from '../formats/testing/samples.ts'
import { fetchCorpus } from './fetch.ts'
import { loadCorpus } from './load.ts'
import { CORPUS_SOURCES, corporaFolder } from './sources.ts'

const gum = (id) =>
  fixture('gum.conllu')
    .replaceAll('GUM_voyage_port', id)
    .replace(/# meta::genre.*\n/, '')
const gumFiles = (id) => ({
  [`dep/${id}.conllu`]: gum(id),
  [`coref/ontogum/conllu/${id}.conllu`]: gum(id),
  [`const/${id}.ptb`]:
    '(ROOT (NP (JJ Old) (NNP Saint-Malo)))\n(ROOT (S (NP (PRP$ Its) (NNS walls)) (VBP stand) (. .)))',
})

/** Small repositories with the layouts of the real ones. */
const UPSTREAM = {
  'amir-zeldes/gum': {
    'LICENSE.txt': 'A licence.',
    'splits.md':
      '## dev\n * GUM_vlog_a\n * GUM_reddit_b\n## test\n * GUM_news_c\n## test2\n * GENTLE_poetry_d\n## train\n * GUM_news_e\n * GUM_fiction_f\n',
    'xml/GUM_news_c.xml': '<text/>',
    ...Object.assign({}, ...['vlog_a', 'reddit_b', 'news_c', 'news_e', 'fiction_f'].map((id) => gumFiles(`GUM_${id}`))),
  },
  'dbamman/litbank': {
    'coref/conll/7_supper_brat.conll': fixture('litbank.conll'),
    'coref/tsv/7_supper_brat.txt': 'Tom fed his aunt .\nRain fell .\nShe ate .\n',
    'coref/tsv/7_supper_brat.ann': 'MENTION\tT1\t0\t0\t0\t0\tTom\tPER\tPROP\nCOREF\tT1\tTom-0\n',
  },
  'dbamman/lrec2020-coref': {
    'data/litbank_tenfold_splits/0/train.ids': '',
    'data/litbank_tenfold_splits/0/dev.ids': '7_supper_brat.tsv\n',
    'data/litbank_tenfold_splits/0/test.ids': '',
  },
  'UniversalDependencies/UD_English-EWT': { 'en_ewt-ud-test.conllu': fixture('corefud.conllu') },
  'google-research-datasets/gap-coreference': { 'gap-test.tsv': fixture('gap.tsv') },
  'yanaiela/TNE': {
    'data/dev.jsonl.gz': gzipSync(fixture('tne.jsonl').replace('r1', 'old')),
    'data/dev-v1.1.jsonl.gz': gzipSync(fixture('tne.jsonl')),
    'data/test.jsonl.gz': gzipSync(fixture('tne.jsonl').replace('r1', 'r2')),
  },
  'uclanlp/corefBias': {
    'WinoBias/wino/data/conll_format/test_type1_pro_stereotype.v4_auto_conll': fixture('litbank.conll'),
    'WinoBias/wino/data/pro_stereotyped_type1.txt.test': fixture('winobias.txt'),
  },
}

const commits = {}
let mirror = ''
let cache = ''

beforeAll(() => {
  mirror = mkdtempSync(join(tmpdir(), 'anaphora-mirror-'))
  for (const [repository, files] of Object.entries(UPSTREAM)) {
    const cwd = join(mirror, repository)
    const settings = ['user.name=Test', 'user.email=test@example.org', 'commit.gpgsign=false'].flatMap((s) => ['-c', s])
    const git = (...args) => execFileSync('git', [...settings, ...args], { cwd, encoding: 'utf8' })
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true })
      writeFileSync(join(cwd, path), content)
    }
    git('init', '--quiet')
    git('config', 'uploadpack.allowFilter', 'true')
    git('add', '.')
    git('commit', '--quiet', '-m', 'The pinned commit')
    commits[repository] = git('rev-parse', 'HEAD').trim()
    git('rm', '--quiet', '-r', '.')
    git('commit', '--quiet', '-m', 'A later commit, with nothing in it')
  }
})
afterAll(() => rmSync(mirror, { recursive: true }))

beforeEach(() => {
  cache = mkdtempSync(join(tmpdir(), 'anaphora-cache-'))
  vi.stubEnv('ANAPHORA_CORPORA', '')
  vi.stubEnv('XDG_CACHE_HOME', cache)
  vi.stubEnv('no_proxy', '127.0.0.1')
})
afterEach(() => {
  vi.unstubAllEnvs()
  rmSync(cache, { recursive: true })
})

function fetchLocal(name, options = {}, change = (snapshot) => snapshot) {
  const source = CORPUS_SOURCES[name]
  const snapshots = source.snapshots.map((snapshot) => change({ ...snapshot, commit: commits[snapshot.repository] }))
  return fetchCorpus(name, { ...source, snapshots }, { folder: corporaFolder(), mirror, ...options })
}

const idsOf = async (spec, options) => (await loadCorpus(spec, options)).map(({ document }) => document.id)

test('GUM arrives in the cache at its pinned commit, with only the files that are needed', async () => {
  await expect(loadCorpus('gum')).rejects.toThrow('anaphora corpus fetch gum')
  await fetchLocal('gum')
  const root = join(cache, 'anaphora', 'corpora', 'gum')
  expect(readdirSync(dirname(root))).toEqual(['gum'])
  expect(readdirSync(root)).toEqual(['LICENSE.txt', 'const', 'coref', 'dep', 'splits.md'])
  expect(existsSync(join(root, 'dep', 'GUM_reddit_b.conllu'))).toBe(false)
  expect(await idsOf('gum')).toEqual(['GUM_news_e', 'GUM_fiction_f', 'GUM_vlog_a', 'GUM_news_c'])
  expect(await idsOf('gum:train:open')).toEqual(['GUM_news_e'])
  expect(await idsOf('ontogum:all:spoken', { trees: true })).toEqual(['GUM_vlog_a'])
  for (const spec of ['gum:valid', 'gum:dev:poetry', 'gun:dev', 'gap:dev:open']) {
    await expect(loadCorpus(spec)).rejects.toMatchObject({ code: 'bad-option' })
  }
})

test.each([
  ['litbank', 'litbank:dev', ['7_supper_brat']],
  ['ewt', 'ewt:test', ['visit', 'storm']],
  ['gap', 'gap:test', ['made-1', 'made-2']],
  ['tne', 'tne', ['r1', 'r2']],
  ['winobias', 'winobias:test', ['7_supper_brat']],
])('%s loads from its upstream layout', async (name, spec, ids) => {
  await fetchLocal(name)
  expect(await idsOf(spec)).toEqual(ids)
  await expect(loadCorpus(`${name}:train`)).rejects.toMatchObject({ code: 'missing-corpus' })
})

test("LitBank's entities get their types from its tables", async () => {
  await fetchLocal('litbank')
  expect((await loadCorpus('litbank'))[0].entities[0].type).toBe('PER')
})

test.each([
  ['its second repository lacks the commit', (s) => (s.moves ? { ...s, commit: 'f'.repeat(40) } : s)],
  ['files are missing', (s) => (s.moves ? s : { ...s, files: ['/coref/tsv/'] })],
])('nothing is left of a corpus when %s', async (_, change) => {
  await expect(fetchLocal('litbank', {}, change)).rejects.toMatchObject({ code: 'fetch-failed' })
  expect(readdirSync(corporaFolder())).toEqual([])
})

test('nothing is left when a download is stopped', async () => {
  const controller = new AbortController()
  const server = createServer(() => controller.abort(new Error('Stopped.')))
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready))
  const options = { mirror: `http://127.0.0.1:${server.address().port}`, signal: controller.signal }
  try {
    await expect(fetchLocal('gap', options)).rejects.toThrow('Stopped.')
  } finally {
    server.closeAllConnections()
    server.close()
  }
  expect(readdirSync(corporaFolder())).toEqual([])
})

test('two runs at once leave one whole corpus', async () => {
  await Promise.all([fetchLocal('gap'), fetchLocal('gap')])
  expect(readdirSync(corporaFolder())).toEqual(['gap'])
  expect(await idsOf('gap')).toHaveLength(2)
})

test('a machine without git is told so', async () => {
  vi.stubEnv('PATH', cache)
  await expect(fetchLocal('gap')).rejects.toMatchObject({ code: 'missing-git' })
})
