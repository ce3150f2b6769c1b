import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { readInputs } from '../corpora/files.ts'
import { loadCorpus } from '../corpora/load.ts'
import { CORPUS_SOURCES } from '../corpora/sources.ts'
import { readText } from '../node/files.ts'
import { writeDocuments } from './index.ts'
import { roundTrip, TWO_WAY_FORMATS } from './testing/round-trip.ts'
import { partition } from './testing/samples.ts'

const root = process.env.ANAPHORA_CORPORA
/** Every file is read; of each folder or file only this many documents are written, unless ROUND_TRIP_ALL is set. */
const SAMPLE = process.env.ROUND_TRIP_ALL ? Number.POSITIVE_INFINITY : 5

describe.skipIf(!root)('the public corpora', () => {
  // Those that `corpus fetch` gets. The folder may hold other data too.
  const sources = Object.values(CORPUS_SOURCES).filter(({ snapshots }) => snapshots.length > 0)
  const fetched = [...new Set(sources.map(({ folder }) => folder))]
  const groups = new Map()
  const plain = []
  const warnings = []

  beforeAll(async () => {
    for await (const input of readInputs(
      fetched.map((folder) => join(root, folder)),
      { onWarning: (warning) => warnings.push(warning) },
    )) {
      if (!input.documents) plain.push(input.file)
      else {
        const key = input.documents.length > 1 ? input.file : join(input.file, '..')
        groups.set(key, [...(groups.get(key) ?? []), ...input.documents].slice(0, SAMPLE))
      }
    }
  })

  test('have no annotation file that is taken for text', () => {
    expect(plain.filter((file) => !/LICENSE|README|\.md$|\.ids$|names|quotations/.test(file))).toEqual([])
    expect(groups.size).toBeGreaterThanOrEqual(20)
    expect(warnings.filter(({ code }) => code !== 'empty-word')).toEqual([])
  })

  test.each(TWO_WAY_FORMATS)('keep their entities through %s', { timeout: 600_000 }, (format) => {
    for (const [name, documents] of groups) {
      const again = roundTrip(documents, format, { standard: true })
      expect(again.map(partition), name).toEqual(documents.map(partition))
    }
  })

  test('are written back byte for byte, and with other entities differ only in the last column', async () => {
    const withoutCoreference = (text) => text.replace(/\t[^\t\n]*$/gm, '')
    for (const [annotated] of groups.values()) {
      const { format, file, details } = annotated.document.source
      if (format !== 'conll' && format !== 'conllu') continue
      expect((await readText(file)).startsWith(writeDocuments([annotated], format)), file).toBe(true)
      const fewer = { ...annotated, entities: annotated.entities.slice(1) }
      expect(withoutCoreference(writeDocuments([fewer], format)), file).toBe(withoutCoreference(details.raw))
      expect(roundTrip([fewer], format).map(partition), file).toEqual([partition(fewer)])
    }
  })

  test.each([
    ['gum:train:open', 128],
    ['gum:dev:spoken', 12],
    ['ontogum:test:news', 2],
    ['litbank:dev', 10],
    ['gap:dev', 454],
    ['tne:dev', 500],
    ['winobias:dev', 1584],
  ])('%s has %i documents', async (spec, count) => {
    expect(await loadCorpus(spec)).toHaveLength(count)
  })

  test("GUM's sentences get their trees", async () => {
    const sentences = (await loadCorpus('gum:dev:news', { trees: true })).flatMap(({ document }) => document.sentences)
    expect(sentences.map(({ tree }) => [tree.start, tree.end])).toEqual(sentences.map(({ start, end }) => [start, end]))
  })

  test("LitBank's brat and CoNLL files agree, and the one gives the other its types", async () => {
    const [brat] = await loadCorpus(join(root, 'litbank/coref/brat/105_persuasion_brat.ann'))
    const conll = (await loadCorpus('litbank')).find(({ document }) => document.id === brat.document.id)
    expect(partition(brat)).toEqual(partition(conll))
    expect(conll.entities.map(({ type }) => type).sort()).toEqual(brat.entities.map(({ type }) => type).sort())
  })
})
