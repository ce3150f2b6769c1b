import type { FileReply } from './messages.ts'
import { SAMPLES } from './samples.ts'

const STORAGE_KEY = 'anaphora-texts-1'

interface Kept {
  /** The user's own texts, by title. */
  readonly own: Record<string, string>
  chosen: string
}

// A browser may refuse storage, or have too little. The texts then last as long as the page.
function restore(): Kept | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY)!) ?? undefined
  } catch {
    return undefined
  }
}

function store(kept: Kept): void {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(kept))
  } catch {
    // Reloading would lose the text, so the browser asks first.
    window.onbeforeunload = (event) => event.preventDefault()
  }
}

/**
 * Fills the menu with the examples and the user's own texts, which last until the tab is closed. Editing an example
 * starts a new text of the user's, so none is ever written over. `onChange` is told whether the user is typing.
 * Returns a function that adds texts, and chooses the first of them.
 */
export function manageTexts(
  menu: HTMLSelectElement,
  area: HTMLTextAreaElement,
  onChange: (isTyping: boolean) => void,
): (texts: FileReply['texts']) => void {
  const kept = restore() ?? { own: {}, chosen: Object.keys(SAMPLES)[0]! }
  const showMenu = (): void => {
    const titles = Object.keys({ ...kept.own, ...SAMPLES })
    menu.replaceChildren(...titles.map((title) => new Option(title, title, false, title === kept.chosen)))
  }
  const showText = (): void => {
    area.value = kept.own[menu.value] ?? SAMPLES[menu.value]!
  }
  area.oninput = () => {
    const isNew = !(kept.chosen in kept.own)
    const count = Object.keys(kept.own).length
    if (isNew) kept.chosen = count === 0 ? 'Your text' : `Your text ${count + 1}`
    kept.own[kept.chosen] = area.value
    if (isNew) showMenu()
    store(kept)
    onChange(true)
  }
  menu.onchange = () => {
    kept.chosen = menu.value
    showText()
    store(kept)
    onChange(false)
  }
  showMenu()
  showText()
  return (texts) => {
    const titles = texts.map(([name, text]) => {
      let title = name
      for (let copy = 2; (kept.own[title] ?? text) !== text; copy++) title = `(${copy}) ${name}`
      kept.own[title] = text
      return title
    })
    kept.chosen = titles[0]!
    showMenu()
    showText()
    store(kept)
    onChange(false)
  }
}
