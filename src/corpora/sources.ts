import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

export const CORPUS_NAMES = [
  'gum',
  'ontogum',
  'litbank',
  'ewt',
  'gap',
  'tne',
  'winobias',
  'fantasycoref',
  'craft',
  'winogrande',
  'canard',
  'anaphora-chats',
  'anaphora-passages',
] as const
export type CorpusName = (typeof CORPUS_NAMES)[number]

/** Some files of one commit of a repository. */
export interface Snapshot {
  /** `owner/name` on GitHub. */
  readonly repository: string
  readonly commit: string
  /** Patterns for git's sparse checkout. */
  readonly files: readonly string[]
  /** Folders of the repository whose files go elsewhere in the corpus's folder. All others keep their place. */
  readonly moves?: readonly (readonly [from: string, to: string])[]
}

export interface CorpusSource {
  /** Within the corpora's folder, unless it comes with the package. */
  readonly folder: string
  readonly title: string
  readonly licence: string
  /** None for a corpus that users put in its folder themselves, as docs/corpora.md describes. */
  readonly snapshots: readonly Snapshot[]
}

const GUM: CorpusSource = {
  folder: 'gum',
  title: 'GUM 11 with OntoGUM (Zeldes, 2017; Zhu et al., 2021)',
  licence:
    'annotations CC BY 4.0; texts by genre, and essay, fiction, letter, podcast and whow are non-commercial (see LICENSE.txt)',
  snapshots: [
    {
      repository: 'amir-zeldes/gum',
      commit: '72ce5ac14978a324c2fd18d49484e65292cbe316',
      files: [
        '/LICENSE*',
        '/splits.md',
        '/dep/GUM_*.conllu',
        '/const/GUM_*.ptb',
        '/coref/gum/conll/GUM_*',
        '/coref/ontogum/conll/GUM_*',
        '/coref/ontogum/conllu/GUM_*',
        // Reddit's texts are not distributed: its files have underscores for words.
        '!GUM_reddit_*',
      ],
    },
  ],
}

const packaged = (name: string): CorpusSource => ({
  folder: fileURLToPath(new URL(`../../data/${name}`, import.meta.url)),
  title: `Model-labelled ${name}, which come with the package`,
  licence: 'MIT',
  snapshots: [],
})

export const CORPUS_SOURCES: Readonly<Record<CorpusName, CorpusSource>> = {
  gum: GUM,
  ontogum: GUM,
  litbank: {
    folder: 'litbank',
    title: 'LitBank (Bamman et al., 2020)',
    licence: 'CC BY 4.0',
    snapshots: [
      {
        repository: 'dbamman/litbank',
        commit: '3e50db0ffc033d7ccbb94f4d88f6b99210328ed8',
        files: ['/README*', '/coref/conll/', '/coref/brat/', '/coref/tsv/', '/quotations/tsv/'],
      },
      {
        repository: 'dbamman/lrec2020-coref',
        commit: 'e30de53743d36d1ea2c9e7292c69477fa332713c',
        files: ['/data/litbank_tenfold_splits/0/'],
        moves: [['data/litbank_tenfold_splits/0', 'splits/0']],
      },
    ],
  },
  ewt: {
    folder: 'ud-ewt',
    title: 'UD English EWT (Silveira et al., 2014)',
    licence: 'CC BY-SA 4.0',
    snapshots: [
      {
        repository: 'UniversalDependencies/UD_English-EWT',
        commit: '15d613d8447b3478787d4c278730a1e48a945efb',
        files: ['/LICENSE*', '/en_ewt-ud-*.conllu'],
      },
    ],
  },
  gap: {
    folder: 'gap',
    title: 'GAP (Webster et al., 2018)',
    licence: 'Apache 2.0; text from Wikipedia',
    snapshots: [
      {
        repository: 'google-research-datasets/gap-coreference',
        commit: '83135f26025cdd705c04f77e940d0c9201116b80',
        files: ['/LICENSE*', '/gap-*.tsv'],
      },
    ],
  },
  tne: {
    folder: 'tne',
    title: 'TNE (Elazar et al., 2022)',
    licence: 'MIT; text CC BY 2.5',
    snapshots: [
      {
        repository: 'yanaiela/TNE',
        commit: 'cf4a605366c29c39270b972c90421e3aeecf425e',
        files: ['/LICENSE*', '/data/train*.jsonl.gz', '/data/dev*.jsonl.gz', '/data/test.jsonl.gz'],
        moves: [['data', '']],
      },
    ],
  },
  winobias: {
    folder: 'winobias',
    title: 'WinoBias (Zhao et al., 2018)',
    licence: 'MIT',
    snapshots: [
      {
        repository: 'uclanlp/corefBias',
        commit: '0bce984dd081bbc10b0622f326727a024c607895',
        files: ['/LICENSE*', '/WinoBias/wino/data/*_type?.txt.*', '/WinoBias/wino/data/conll_format/*_conll'],
        moves: [
          ['WinoBias/wino/data/conll_format', ''],
          ['WinoBias/wino/data', ''],
        ],
      },
    ],
  },
  fantasycoref: {
    folder: 'fantasycoref',
    title: 'FantasyCoref (Han et al., 2021)',
    licence: 'CC BY-SA 4.0',
    snapshots: [
      {
        repository: 'emorynlp/FantasyCoref',
        commit: '241a1dc99c28975c0df424ea1c6d2d2040a97d09',
        files: ['/README*', '/data/GFT_split1/'],
        moves: [['data/GFT_split1', '']],
      },
    ],
  },
  craft: { folder: 'craft', title: 'CRAFT (Cohen et al., 2017)', licence: 'annotations CC BY 3.0', snapshots: [] },
  winogrande: { folder: 'winogrande', title: 'WinoGrande (Sakaguchi et al., 2020)', licence: 'CC BY', snapshots: [] },
  canard: { folder: 'canard', title: 'CANARD (Elgohary et al., 2019)', licence: 'CC BY-SA 4.0', snapshots: [] },
  'anaphora-chats': packaged('chats'),
  'anaphora-passages': packaged('passages'),
}

/** Where the corpora are: ANAPHORA_CORPORA, or else the user's cache folder. */
export function corporaFolder(): string {
  const { ANAPHORA_CORPORA, XDG_CACHE_HOME, LOCALAPPDATA } = process.env
  const cache = XDG_CACHE_HOME || (process.platform === 'win32' && LOCALAPPDATA) || join(homedir(), '.cache')
  return ANAPHORA_CORPORA || join(cache, 'anaphora', 'corpora')
}

export const folderOf = (name: CorpusName): string => resolve(corporaFolder(), CORPUS_SOURCES[name].folder)
