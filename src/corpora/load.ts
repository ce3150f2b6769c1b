import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { AnnotatedDocument } from '../document/entity.ts'
import { AnaphoraError, oneOf } from '../document/error.ts'
import { genreOfId } from '../formats/format.ts'
import { typedByNames } from '../formats/named-spans.ts'
import { withTrees } from '../formats/ptb.ts'
import { readText } from '../node/files.ts'
import { readCanard } from './canard.ts'
import { type InputOptions, readCorpus } from './files.ts'
import { readChats, readPassages } from './marked.ts'
import { CORPUS_NAMES, CORPUS_SOURCES, type CorpusName, folderOf } from './sources.ts'
import { readWinoGrande } from './winogrande.ts'

export interface CorpusOptions extends InputOptions {
  /** Attach phrase-structure trees to GUM's and OntoGUM's sentences. */
  readonly trees?: boolean | undefined
}

const SPLITS = ['train', 'dev', 'test', 'all'] as const
type Split = Exclude<(typeof SPLITS)[number], 'all'>

/** GUM's genres whose texts may not be used commercially. */
export const NON_COMMERCIAL = ['essay', 'fiction', 'letter', 'podcast', 'whow']
const SPOKEN = ['conversation', 'court', 'interview', 'podcast', 'speech', 'vlog']

interface Layout {
  readonly genre?: string
  /** The files of a split, whether or not they are all there. */
  files(root: string, split: Split): Promise<string[]>
  /** For a corpus that is in none of the common formats. */
  read?(text: string, file: string): AnnotatedDocument[] | Promise<AnnotatedDocument[]>
}

/** A layout in which a split is the files whose names match a pattern. */
function matching(patterns: Partial<Record<Split, RegExp>>): Layout['files'] {
  return async (root, split) => {
    const names = (await readdir(root)).filter((name) => patterns[split]?.test(name))
    return names.sort().map((name) => join(root, name))
  }
}

/** TNE has some splits in two releases, of which the later has a version in its name. */
async function tneFiles(root: string, split: Split): Promise<string[]> {
  const paths = [`${split}-v1.1`, split].flatMap((name) =>
    [`${name}.jsonl.gz`, `${name}.jsonl`].map((file) => join(root, file)),
  )
  return paths.filter((path) => existsSync(path)).slice(0, 1)
}

function gumFiles(folder: string): Layout['files'] {
  return async (root, split) => {
    const sections = (await readText(join(root, 'splits.md'))).split(/^## */m)
    const section = sections.find((text) => text.split(/\s/, 1)[0] === split) ?? ''
    // GUM's Reddit documents have underscores in place of their words.
    const ids = section.match(/\bGUM_(?!reddit_)\w+/g) ?? []
    return ids.map((id) => join(root, folder, `${id}.conllu`))
  }
}

async function litBankFiles(root: string, split: Split): Promise<string[]> {
  const ids = (await readText(join(root, 'splits', '0', `${split}.ids`))).match(/\S+/g) ?? []
  return ids.map((id) => join(root, 'coref', 'conll', id.replace(/\.tsv$/, '.conll')))
}

const MARKED_FILES = matching({ train: /^train\.txt$/, dev: /^dev\.txt$/, test: /^test\.txt$/ })

const LAYOUTS: Readonly<Record<CorpusName, Layout>> = {
  gum: { files: gumFiles('dep') },
  ontogum: { files: gumFiles('coref/ontogum/conllu') },
  litbank: { genre: 'fiction', files: litBankFiles },
  ewt: {
    genre: 'web',
    files: matching({ train: /-train\.conllu$/, dev: /-dev\.conllu$/, test: /-test\.conllu$/ }),
  },
  gap: {
    genre: 'wiki',
    files: matching({ train: /^gap-development\.tsv$/, dev: /^gap-validation\.tsv$/, test: /^gap-test\.tsv$/ }),
  },
  tne: { genre: 'news', files: tneFiles },
  winobias: {
    genre: 'winobias',
    files: matching({ train: /^train_.*conll$/, dev: /^dev_.*conll$/, test: /^test_.*conll$/ }),
  },
  // Its authors' training file is not published, so their dev and test files serve as one.
  fantasycoref: { genre: 'tale', files: matching({ train: /^(?:dev|test)\.english\.\w+conll(?:\.gz)?$/ }) },
  craft: { genre: 'biomedical', files: matching({ train: /^train\.jsonl/, dev: /^dev\.jsonl/ }) },
  winogrande: { genre: 'winogrande', files: matching({ train: /^train\.tsv/ }), read: readWinoGrande },
  canard: { genre: 'chat', files: matching({ train: /^dev\.json/ }), read: readCanard },
  'anaphora-chats': { genre: 'chat', files: MARKED_FILES, read: readChats },
  'anaphora-passages': { genre: 'passage', files: MARKED_FILES, read: readPassages },
}

function inGumSubset(files: readonly string[], subset: string): string[] {
  const genreOf = (file: string): string => genreOfId(file.replace(/^.*[\\/]/, '')).genre ?? ''
  oneOf('subset', subset, ['open', 'written', 'spoken', ...new Set(files.map(genreOf))])
  return files.filter((file) => {
    const genre = genreOf(file)
    if (subset === 'open') return !NON_COMMERCIAL.includes(genre)
    if (subset === 'written' || subset === 'spoken') return SPOKEN.includes(genre) === (subset === 'spoken')
    return genre === subset
  })
}

/** The files of a split of the corpus that is in `root`. */
export async function filesOfSplit(name: CorpusName, root: string, split: Split | 'all'): Promise<string[]> {
  const splits = split === 'all' ? (['train', 'dev', 'test'] as const) : [split]
  return (await Promise.all(splits.map((each) => LAYOUTS[name].files(root, each)))).flat()
}

/** The files of `name[:split[:subset]]`. */
async function corpusFiles(name: CorpusName, spec: string): Promise<string[]> {
  const [, split = 'all', ...rest] = spec.split(':')
  const wanted = oneOf('split', split, SPLITS)
  const { folder, snapshots } = CORPUS_SOURCES[name]
  if (rest.length > 0 && folder !== 'gum') {
    throw new AnaphoraError('bad-option', `Only gum and ontogum have subsets. Write ${name}:${split}.`)
  }
  const root = folderOf(name)
  if (!existsSync(root)) {
    const remedy =
      snapshots.length > 0 ? `Run "anaphora corpus fetch ${name}"` : 'Put it there as docs/corpora.md describes'
    const message = `the corpus ${name} is not here. ${remedy}, or set ANAPHORA_CORPORA to the folder that holds it.`
    throw new AnaphoraError('missing-corpus', message, { file: root })
  }
  const files = await filesOfSplit(name, root, wanted)
  if (files.length === 0) {
    const message = `this copy of ${name} has no ${wanted === 'all' ? 'documents' : `${wanted} split`}. Choose another split, or fetch the corpus into an empty folder.`
    throw new AnaphoraError('missing-corpus', message, { file: root })
  }
  return rest.length > 0 ? inGumSubset(files, rest.join(':')) : files
}

/** LitBank's CoNLL files have no entity types; its `tsv` and `brat` files of the same words do. */
async function withLitBankTypes(annotated: AnnotatedDocument, root: string): Promise<AnnotatedDocument> {
  const { document, entities } = annotated
  const file = ['tsv', 'brat'].map((folder) => join(root, 'coref', folder, `${document.id}.ann`)).find(existsSync)
  const [typed] = file ? await readCorpus([file]) : []
  if (typed?.document.words.length !== document.words.length) return annotated
  const names = typed.entities.flatMap(({ type: label, mentions }) =>
    label ? mentions.map(({ start, end }) => ({ start, end, label })) : [],
  )
  return { document, entities: typedByNames([...entities], names) }
}

async function loadNamed(name: CorpusName, spec: string, options: CorpusOptions): Promise<AnnotatedDocument[]> {
  const { genre, read } = LAYOUTS[name]
  const { folder } = CORPUS_SOURCES[name]
  const root = folderOf(name)
  const documents: AnnotatedDocument[] = []
  const files = await corpusFiles(name, spec)
  const found = read
    ? (await Promise.all(files.map(async (file) => read(await readText(file), file)))).flat()
    : await readCorpus(files, { onWarning: options.onWarning })
  for (let { document, entities } of found) {
    if (genre) document = { ...document, genre }
    if (options.trees && folder === 'gum') {
      const file = join(root, 'const', `${document.id}.ptb`)
      document = withTrees(document, await readText(file), { file })
    }
    documents.push(name === 'litbank' ? await withLitBankTypes({ document, entities }, root) : { document, entities })
  }
  return documents
}

/**
 * Loads a file, a folder, or a public corpus named as `name[:split[:subset]]`, such as `gum:train:open`.
 * Write `./gum` for a folder that has a corpus's name.
 */
export async function loadCorpus(spec: string, options: CorpusOptions = {}): Promise<AnnotatedDocument[]> {
  // A misspelt name is better met with the list of names than with "no such file".
  const isMisspelt = /^[a-z]{2,}:(?:train|dev|test|all)\b/.test(spec) && !existsSync(spec)
  const [name] = spec.split(':')
  if (isMisspelt || CORPUS_NAMES.some((known) => known === name))
    return loadNamed(oneOf('corpus', name, CORPUS_NAMES), spec, options)
  return readCorpus([spec], options)
}
