import type { TextRange } from '../document/document.ts'
import { AnaphoraError } from '../document/error.ts'
import type { Time } from '../document/structure.ts'
import type { Layout } from '../text/layout.ts'
import { LayoutBuilder } from './layout-builder.ts'
import { endsSentence, linesIn, type SourceLine, trimmed } from './line-ranges.ts'

const STAMP = String.raw`((?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[.,:]\d{1,3})?)`
const TIMING = new RegExp(String.raw`^${STAMP}\s*-{1,2}\s?>\s*${STAMP}`)
/** A voice tag, any other tag, a styling code, a character reference, or a description of a sound. */
const MARK =
  /<v(?:\.[^\s>]{1,99})?[ \t]+([^>]{1,200})>|<\/?[a-z\d][^<>]{0,300}>|\{\\[^}]{0,200}\}|&(#x?[\da-f]{1,6}|[a-z]{2,4});|(\[[^\]]{1,99}\]|♪)/gi
const REFERENCES: Readonly<Record<string, string>> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: ' ',
  lrm: '',
  rlm: '',
}
/** After a longer silence, in seconds, a new paragraph begins. */
const PAUSE = 4

interface SourceCue {
  readonly time: Time
  readonly lines: SourceLine[]
}

function secondsOf(stamp: string): number {
  const [, clock = stamp, fraction = '0'] = /^(.*)[.,](\d+)$/.exec(stamp) ?? /^(\d+:\d+:\d+):(\d+)$/.exec(stamp) ?? []
  const whole = clock.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0)
  return Number(`${whole}.${fraction}`)
}

function cuesOf(text: string, format: 'vtt' | 'srt'): SourceCue[] {
  const lines = linesIn(text)
  const cues: SourceCue[] = []
  let open: SourceCue | undefined
  lines.forEach((line, index) => {
    const [, start, end] = TIMING.exec(line.text) ?? []
    const followsBlank = lines[index - 1]?.text === ''
    if (start && end) {
      // The line before is the cue's number or name.
      const [name, before] = [lines[index - 1], lines[index - 2]]
      if (name && open?.lines.at(-1) === name && (before?.text === '' || /^\d+$/.test(name.text))) open.lines.pop()
      if (before && open?.lines.at(-1) === before && name?.text === '' && format === 'srt' && /^\d+$/.test(before.text))
        open.lines.pop()
      open = { time: { start: secondsOf(start), end: secondsOf(end) }, lines: [] }
      cues.push(open)
    } else if (/^\d[\d:.,]{4,}\s*-->/.test(line.text)) {
      const message = 'the timing of this cue cannot be read. Write it as "00:00:01.000 --> 00:00:04.000".'
      throw new AnaphoraError('bad-cue', message, { line: index + 1 })
    } else if (format === 'vtt' && followsBlank && /^(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)/.test(line.text))
      open = undefined
    else if (line.text !== '') open?.lines.push(line)
  })
  if (cues.length > 0 || /^\s*(?:WEBVTT|$)/.test(text)) return cues
  throw new AnaphoraError(
    'bad-cue',
    `this text has no cue with a timing, so it is not ${format.toUpperCase()}. Name its format.`,
  )
}

function referenced(name: string): string | undefined {
  if (name[0] !== '#') return REFERENCES[name]
  const code = Number(`0${name.slice(1)}`)
  return code <= 0x10ffff ? String.fromCodePoint(code) : undefined
}

/** Reads WebVTT or SubRip. A sentence runs on from cue to cue until the speaker changes. */
export function readSubtitles(text: string, format: 'vtt' | 'srt'): Layout {
  const builder = new LayoutBuilder(text)
  const { speech, structure } = builder
  // Captions that roll up word by word show each line again in the next cues.
  const isRolling = /<\d\d:[\d:.]+><c>/.test(text)
  let speaker: string | undefined
  let previous = { words: '', time: 0 }

  function changeSpeaker(name?: string): void {
    builder.endBlock('\n')
    speaker = name
  }

  function showVoice(tag: TextRange, written: string): void {
    const name = written.trim().replace(/&(#?\w+);/g, (whole, reference) => referenced(reference) ?? whole)
    if (name === speaker || name === '') return
    changeSpeaker(name)
    const { start, end } = trimmed(text, { start: tag.end - 1 - written.length, end: tag.end - 1 })
    showLine({ start, end })
    structure.labels.push({ start, end, speaker: name })
    builder.show({ start: tag.end - 1, end: tag.end }, ': ')
  }

  function showLine({ start, end }: TextRange): void {
    let from = start
    const showUpTo = (to: number): void => {
      builder.showWords({ start: from, end: to })
      if (speaker !== undefined && to > from) speech.push({ start: from, end: to, speaker })
    }
    for (const { 0: mark, 1: voice, 2: reference, 3: sound, index } of text.slice(start, end).matchAll(MARK)) {
      const range = { start: start + index, end: start + index + mark.length }
      const spelling = reference && referenced(reference)
      if (reference && spelling === undefined) continue
      showUpTo(range.start)
      from = range.end
      if (voice) showVoice(range, voice)
      else if (sound) builder.showAside(range)
      else if (spelling) builder.show(range, spelling)
      if (spelling && speaker !== undefined) speech.push({ ...range, speaker })
    }
    showUpTo(end)
  }

  for (const { time, lines } of cuesOf(text, format)) {
    const shownBefore = builder.shownTo
    const hasEnded = endsSentence(previous.words)
    if (time.start - previous.time > PAUSE && hasEnded) builder.endBlock()
    // A voice lasts for its cue, and for the rest of its sentence.
    if (speaker !== undefined && hasEnded && lines[0] && !/<v[ \t.]/.test(lines[0].text)) changeSpeaker()
    for (const line of lines) {
      const words = line.text.replace(/<[^<>]*>/g, '').trim()
      if (isRolling && words === previous.words) continue
      previous = { words, time: time.end }
      builder.space('\n')
      // A dash or two arrows mean that someone else speaks.
      const dash = /^(?:<[^<>v]{1,30}>)?(?:[-–—](?![-\d])|>>|&gt;&gt;) ?/.exec(line.text)?.[0] ?? ''
      if (dash) changeSpeaker()
      showLine({ start: line.start + dash.length, end: line.end })
    }
    if (builder.shownTo > shownBefore) structure.cues.push({ start: lines[0]!.start, end: builder.shownTo, time })
  }
  return builder.finish()
}
