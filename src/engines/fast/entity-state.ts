import { NONE } from '../../document/document.ts'
import { Form, type Profile, Role } from './profile.ts'

const MOST_REMEMBERED = 24

/** What the mentions of an entity have shown so far. Its size is bounded, however many there are. */
export class EntityState {
  size = 0
  latest = NONE
  firstForm = 0
  /** A bit for each form that it has been mentioned in. */
  forms = 0
  subjects = 0
  gender = 0
  statedGender = 0
  number = 0
  type = 0
  /** The speaker whose "I" it is. */
  speaker = 0
  /** Its longest proper name, and whether that is a person's. */
  name: readonly number[] = []
  isNamedPerson = false
  title = 0
  /** Every word of its proper names. */
  readonly nameWords: number[] = []
  readonly heads: number[] = []
  readonly content: number[] = []

  add(mention: number, profile: Profile): void {
    if (this.size++ === 0) this.firstForm = profile.form
    this.latest = mention
    this.forms |= 1 << profile.form
    if (profile.role === Role.subject) this.subjects++
    this.statedGender ||= profile.statedGender
    this.gender = this.statedGender || this.gender || profile.gender
    this.number = profile.isPronoun ? profile.number || this.number : this.number || profile.number
    this.type = profile.isPronoun ? profile.type || this.type : this.type || profile.type
    if (profile.form === Form.i && profile.voice.quotation === NONE) this.speaker ||= profile.voice.speaker
    if (profile.name.length > this.name.length) {
      this.name = profile.name
      this.isNamedPerson = profile.phrase.type === 'person'
    }
    if (profile.isPronoun) return
    this.title ||= profile.title
    for (const word of profile.name) remember(this.nameWords, word)
    remember(this.heads, profile.headLemma)
    for (const word of profile.content) remember(this.content, word)
  }
}

function remember(words: number[], word: number): void {
  if (words.length < MOST_REMEMBERED && !words.includes(word)) words.push(word)
}
