import { HUES } from './colours.ts'

/** Needs the colours `--ink`, `--faint`, `--rule` and `--paper`. */
export const VIEWER_STYLE = `
${HUES.map((hue, index) => `.hue${index} { --hue: ${hue} }`).join('\n')}
.viewer { --tint: .93 .052; --glow: .85 .115; --line: .6 .15; --wash: #f5f6f8 }
@media (prefers-color-scheme: dark) { .viewer { --tint: .33 .055; --glow: .45 .11; --line: .74 .13; --wash: #1c2027 } }
.viewer { --height: max(18rem, 100vh - 12rem); display: grid; grid-template-columns: minmax(0, 1fr) 19rem; gap: 0 2rem; align-items: start }
.viewer + .viewer { margin-top: 2.5rem; content-visibility: auto; contain-intrinsic-size: auto 40rem }
.viewer [hidden] { display: none !important }
.viewer > header { grid-column: 1 / -1; border-bottom: 1px solid var(--rule); margin-bottom: 1rem }
.viewer h2 { margin: 0; font-size: 1.2rem; overflow-wrap: anywhere }
.viewer > header p { margin: 0 0 .6rem; color: var(--faint); font-size: .875rem; max-width: none }
.viewer :focus-visible { outline: 2px solid var(--ink); outline-offset: -2px }

.text { grid-area: 2 / 1; font-size: 1rem; line-height: 2.05; border-radius: 6px;
  max-height: var(--height); overflow: hidden auto; scrollbar-width: thin }
.block { white-space: pre-wrap; overflow-wrap: anywhere; padding: 0 4px; content-visibility: auto;
  contain-intrinsic-size: auto calc(var(--lines) * 2.05em); overflow-clip-margin: 6px }
.speaker { display: block; font: 600 .8rem/1.4 system-ui, sans-serif; color: var(--faint) }
.mention { background: oklch(var(--tint) var(--hue)); box-shadow: 0 0 0 1px oklch(var(--line) var(--hue) / .4);
  border-radius: 4px; padding: 0 2px; cursor: pointer }
.voice::before { content: attr(data-speaker); margin-right: .4em; font: 600 .7rem system-ui, sans-serif; color: var(--faint) }
.mention[data-label]::after { content: '→ ' attr(data-label); margin-left: .3em; font-size: .75em; font-style: italic }
.mention:empty::before { content: '∅' }
.over1 { padding: 3px } .over2 { padding: 5px 3px } .over3 { padding: 7px 3px }
.mention.alone { background: none; box-shadow: 0 0 0 1px var(--rule) }
.chosen .mention { background: none; box-shadow: 0 0 0 1px oklch(var(--line) var(--hue) / .16) }
.chosen .mention.lit { background: oklch(var(--glow) var(--hue)); box-shadow: 0 0 0 1px oklch(var(--line) var(--hue)) }
.mention.current { outline: 2px solid var(--ink); outline-offset: 1px }

.viewer aside { grid-area: 2 / 2; min-width: 0; display: flex; flex-direction: column; gap: .5rem;
  max-height: var(--height); font-size: .875rem }
.controls { display: grid; grid-template-columns: minmax(0, 1fr) auto auto; gap: .3rem; align-items: center;
  background: var(--wash); border-radius: 8px; padding: .4rem .6rem }
.status { margin: 0; height: 4.2em; line-height: 1.4; overflow: auto; color: var(--faint);
  white-space: pre-line; overflow-wrap: anywhere }
.status:empty::before { content: 'Choose an entity to light up its chain.' }
.status bdi { display: inline-block; max-width: 55%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap;
  vertical-align: bottom; color: var(--ink); font-weight: 600; margin-right: .2rem }
.viewer button, .viewer input { font: inherit; color: inherit; background: var(--paper); border: 1px solid var(--rule);
  border-radius: 6px; padding: .3rem .5rem }
.viewer button { cursor: pointer; width: 2.2rem; height: 2.2rem; padding: 0; touch-action: manipulation }
.chains { overflow-y: auto; min-height: 0; scrollbar-width: thin }
.chains:has([aria-selected=true]:focus) { outline: none }
.heading { position: sticky; top: 0; z-index: 1; padding: .3rem .5rem; background: var(--paper); color: var(--faint);
  font-size: .72rem; font-weight: 600; letter-spacing: .06em; text-transform: uppercase }
.run + .run { content-visibility: auto; contain-intrinsic-size: auto 150rem }
[data-chain] { display: grid; grid-template-columns: minmax(0, auto) 1fr auto; gap: .15rem .45rem; align-items: baseline;
  padding: .35rem .5rem .45rem; border-radius: 6px; cursor: pointer }
[data-chain]:hover { background: var(--wash) }
[data-chain][aria-selected=true] { background: oklch(var(--tint) var(--hue)) }
.name { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; font-weight: 600 }
.name::before { content: ''; display: inline-block; width: .65em; height: .65em; margin-right: .45em; border-radius: 50%;
  background: oklch(var(--line) var(--hue)) }
.note { color: var(--faint); font-size: .78rem; white-space: nowrap }
.count { font-variant-numeric: tabular-nums }
[data-chain] svg { grid-column: 1 / -1; width: 100%; height: .55rem; border-radius: 2px;
  background: oklch(var(--line) var(--hue) / .1); stroke: oklch(var(--line) var(--hue)) }
.keys { margin: 0; padding: 0 .5rem; color: var(--faint); font-size: .75rem }
.keys kbd { font: inherit; border: 1px solid var(--rule); border-radius: 4px; padding: 0 .25rem }

.contents { margin-bottom: 1.5rem; font-size: .9rem }
.contents summary { cursor: pointer }
.contents ol { max-height: 50vh; overflow-y: auto; padding-left: 3.5rem; overflow-wrap: anywhere }
.contents span { color: var(--faint) }

@media (max-width: 46rem) {
  main > h1 { font-size: 1.4rem }
  .viewer { --height: max(14rem, 50vh); display: flex; flex-direction: column; align-items: stretch }
  .viewer aside { order: 1; margin-top: .5rem }
  .keys { display: none }
}
@media (max-width: 46rem), (pointer: coarse) {
  .viewer button { width: 2.75rem; height: 2.75rem }
  .viewer input, [data-chain] { box-sizing: border-box; min-height: 2.75rem }
}
@media (forced-colors: active) {
  .mention { border: 1px solid }
  .lit, [aria-selected=true] { background: Highlight; color: HighlightText; forced-color-adjust: none }
}
@media print {
  .viewer { print-color-adjust: exact }
  .viewer { --height: none }
  .controls, .keys, .viewer input, .contents { display: none }
}
`
