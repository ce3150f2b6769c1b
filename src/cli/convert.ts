import { type Command, Option } from 'commander'
import { writeCorpus } from '../corpora/files.ts'
import { loadCorpus } from '../corpora/load.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { AnaphoraError } from '../document/error.ts'
import { READABLE_FORMATS, WRITABLE_FORMATS } from '../formats/format.ts'
import { writeDocuments } from '../formats/write.ts'
import { STDIN } from '../node/files.ts'
import { printable, warn } from './terminal.ts'

interface ConvertFlags {
  readonly to: string
  readonly from?: string
  readonly out?: string
  readonly standard?: boolean
  readonly trees?: boolean
  readonly role?: 'key' | 'response'
  readonly relations?: string[]
}

async function run(inputs: readonly string[], flags: ConvertFlags): Promise<void> {
  const { to, from: format, out = STDIN, standard, trees, role, relations } = flags
  if (inputs.length === 0 && process.stdin.isTTY) {
    throw new AnaphoraError('bad-option', 'Name a file, a folder or a corpus to convert, or pipe one in.')
  }
  if (to === 'brat' && out === STDIN) {
    throw new AnaphoraError('bad-option', 'brat has two files for each document. Give a folder with --out.')
  }
  const loaded: AnnotatedDocument[][] = []
  for (const input of inputs.length > 0 ? inputs : [STDIN]) {
    // A shell pattern such as folder/* names both files of a brat pair.
    if (input.endsWith('.txt') && inputs.includes(input.replace(/txt$/, 'ann'))) continue
    loaded.push(await loadCorpus(input, { format, trees, role, relations, onWarning: warn }))
  }
  const documents = loaded.flat()
  if (documents.length === 0) throw new AnaphoraError('empty-input', 'The input has no documents. Check the path.')
  const options = { standard, onWarning: warn }
  if (out !== STDIN) return writeCorpus(documents, to, out, options)
  const text = writeDocuments(documents, to, options)
  process.stdout.write(process.stdout.isTTY ? printable(text) : text)
}

export function define(command: Command): void {
  const to = new Option('--to <format>', 'the format to write').choices([...WRITABLE_FORMATS, 'e2e'])
  const from = new Option('--from <format>', 'the format to read, if it is not detected')
  const role = new Option('--role <role>', 'jsonlines: read "clusters" (key) or "predicted_clusters" (response)')
  command
    .argument('[inputs...]', 'files, folders, or corpora such as gum:dev (default: standard input)')
    .addOption(to.makeOptionMandatory())
    .addOption(from.choices([...READABLE_FORMATS, 'jsonl', 'e2e']))
    .option('--out <path>', 'the file to write, or for brat the folder (default: standard output)')
    .option('--standard', "write the format's standard form, even from one of its own dialects")
    .option('--trees', "add GUM's phrase-structure trees, for the parse column of conll")
    .addOption(role.choices(['key', 'response']))
    .option('--relations <names>', 'brat: the relations that mean identity, joined by commas', (names) =>
      names.split(','),
    )
    .addHelpText('after', '\nExample:\n  anaphora convert dev.conllu --to conll --out dev.conll')
    .action(run)
}
