import type { Anaphor, Option } from '../options.ts'

/** Takes one fact about a mention and an entity. Its name is that of its weight, and what `explain` shows. */
export type Note = (fact: string, value: number | boolean) => void

/** States the facts that bear on whether a mention joins an entity. */
export type Evidence = (anaphor: Anaphor, option: Option, note: Note) => void
