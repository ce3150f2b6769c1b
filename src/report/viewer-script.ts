/**
 * Makes the viewers inside `root` answer to the mouse and the keyboard, including any that are added later.
 * Pages carry this function as source text, so it must use nothing from outside itself.
 */
export function startViewers(root: HTMLElement): void {
  interface Selection {
    option?: HTMLElement | undefined
    /** One element for each mention that the arrows step through. */
    stops: HTMLElement[]
    /** Position in `stops`, or -1. */
    at: number
  }
  const selections = new WeakMap<Element, Selection>()
  const all = (within: Element, selector: string): HTMLElement[] => [...within.querySelectorAll<HTMLElement>(selector)]
  const startOf = (mention: HTMLElement): number => Number(mention.dataset.start)

  function moveClass(viewer: Element, name: string, to: readonly Element[]): void {
    for (const element of all(viewer, `.${name}`)) element.classList.remove(name)
    for (const element of to) element.classList.add(name)
  }

  function stopsAmong(mentions: readonly HTMLElement[]): HTMLElement[] {
    const firstPieces = new Map(mentions.toReversed().map((piece) => [piece.dataset.mention, piece]))
    return [...firstPieces.values()].reverse().sort((a, b) => startOf(a) - startOf(b))
  }

  function selectionOf(viewer: Element): Selection {
    if (!selections.has(viewer)) selections.set(viewer, { stops: stopsAmong(all(viewer, '.mention')), at: -1 })
    return selections.get(viewer)!
  }

  /** Makes one of the stops the current mention, and says which. */
  function visit(viewer: Element, at: number, scroll: boolean): void {
    const selection = selectionOf(viewer)
    const { option, stops } = selection
    const stop = stops[at]
    selection.at = stop ? at : -1
    const pieces = stop ? all(viewer, `[data-mention="${stop.dataset.mention}"]`) : []
    moveClass(viewer, 'current', pieces)
    const status = viewer.querySelector('[role=status]')
    status?.replaceChildren()
    if (!stop) return
    const name = document.createElement('bdi')
    name.textContent = (option?.querySelector('.name') ?? stop).textContent
    status?.append(name, ` ${at + 1} of ${stops.length}\n${stop.title}`)
    if (!scroll) return
    const isInView = (): boolean => {
      const [inner, outer] = [stop, stop.closest('.text')!].map((element) => element.getBoundingClientRect())
      return inner!.top >= Math.max(outer!.top, 0) && inner!.bottom <= Math.min(outer!.bottom, innerHeight)
    }
    if (isInView()) return
    // The text scrolls in its own pane. The page stays, unless it must move, so the buttons stay under the pointer.
    const [left, top] = [scrollX, scrollY]
    stop.scrollIntoView({ block: 'center' })
    scrollTo(left, top)
    if (!isInView()) stop.scrollIntoView({ block: 'nearest' })
  }

  /** Lights up a chain, or none. */
  function choose(viewer: Element, key: string | undefined): Selection {
    const option = key === undefined ? undefined : all(viewer, `[data-chain="${key}"]`)[0]
    const lit = option ? all(viewer, `[data-chains~="${key}"]`) : []
    viewer.querySelector('[aria-selected=true]')?.setAttribute('aria-selected', 'false')
    option?.setAttribute('aria-selected', 'true')
    viewer.classList.toggle('chosen', option !== undefined)
    moveClass(viewer, 'lit', lit)
    if (option) selections.set(viewer, { option, stops: stopsAmong(lit), at: -1 })
    else selections.delete(viewer)
    visit(viewer, -1, false)
    if (option) reveal(option)
    return selectionOf(viewer)
  }

  /** Scrolls the list alone: `scrollIntoView` would move the page too. */
  function reveal(option: HTMLElement): void {
    const list = option.closest('.chains')!
    const [inner, outer] = [option.getBoundingClientRect(), list.getBoundingClientRect()]
    if (inner.top < outer.top + 30) list.scrollTop += inner.top - outer.top - 30
    else if (inner.bottom > outer.bottom) list.scrollTop += inner.bottom - outer.bottom
  }

  /** Chooses an entry of the list, and goes to its mention nearest to a share of the way through the text. */
  function chooseOption(viewer: HTMLElement, option: HTMLElement, share = 0): void {
    const offset = share * Number(viewer.dataset.length)
    const distances = choose(viewer, option.dataset.chain).stops.map((stop) => Math.abs(startOf(stop) - offset))
    const nearest = distances.reduce((best, distance, at) => (distance < distances[best]! ? at : best), 0)
    visit(viewer, nearest, true)
  }

  function chooseMention(viewer: Element, mention: HTMLElement): void {
    const { stops } = choose(viewer, mention.dataset.chains!.split(' ')[0])
    const at = stops.findIndex(({ dataset }) => dataset.mention === mention.dataset.mention)
    visit(viewer, at, false)
  }

  function step(viewer: Element, by: number): void {
    const { stops, at } = selectionOf(viewer)
    visit(viewer, (Math.max(at, by < 0 ? 0 : -1) + by + stops.length) % stops.length, true)
  }

  function onClick(viewer: HTMLElement, target: Element, { clientX }: MouseEvent): void {
    const [button, option, mention] = ['[data-step]', '[data-chain]', '.mention'].map((selector) =>
      target.closest<HTMLElement>(selector),
    )
    const strip = target.closest('svg')?.getBoundingClientRect()
    const isSelectingText = getSelection()?.isCollapsed === false && !option
    if (button) step(viewer, Number(button.dataset.step))
    else if (isSelectingText) return
    else if (option && strip) chooseOption(viewer, option, (clientX - strip.left) / strip.width)
    else if (option && option.ariaSelected !== 'true') chooseOption(viewer, option)
    else if (mention && !mention.matches('.current.lit')) chooseMention(viewer, mention)
    else if (option || target.closest('.text')) choose(viewer, undefined)
  }

  function onListKey(viewer: HTMLElement, key: string, isTyping: boolean): boolean {
    const options = all(viewer, '[data-chain]:not([hidden])')
    const at = options.indexOf(selectionOf(viewer).option!)
    const moves: Record<string, number> = isTyping
      ? { ArrowDown: 0, Enter: 0 }
      : { ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + 10, PageUp: at - 10, Home: 0, End: options.length }
    const option = key in moves && options[Math.max(0, Math.min(moves[key]!, options.length - 1))]
    if (!option) return false
    option.focus({ preventScroll: true })
    chooseOption(viewer, option)
    return true
  }

  function onKey(viewer: HTMLElement, target: Element, event: KeyboardEvent): void {
    const { key } = event
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return
    const isTyping = target.matches('input')
    const { stops, at } = selectionOf(viewer)
    if (key === 'Escape') choose(viewer, undefined)
    else if (!isTyping && (key === 'ArrowLeft' || key === 'ArrowRight')) step(viewer, key === 'ArrowLeft' ? -1 : 1)
    else if (key === 'Enter' && target.matches('.text') && stops[at]) chooseMention(viewer, stops[at])
    else if (!target.closest('aside') || !onListKey(viewer, key, isTyping)) return
    // Escape also empties the search box.
    if (key !== 'Escape') event.preventDefault()
  }

  function onSearch(viewer: HTMLElement, target: Element): void {
    const wanted = (target as HTMLInputElement).value.trim().toLowerCase()
    for (const option of all(viewer, '[data-chain]')) {
      const [name, note] = option.children
      option.hidden = !`${name!.textContent} ${note!.textContent}`.toLowerCase().includes(wanted)
    }
    for (const run of all(viewer, '.run, .chains > [role=group]'))
      run.hidden = !run.querySelector('[data-chain]:not([hidden])')
  }

  function listen<Type extends 'click' | 'keydown' | 'input'>(
    type: Type,
    handle: (viewer: HTMLElement, target: Element, event: HTMLElementEventMap[Type]) => void,
  ): void {
    root.addEventListener(type, (event) => {
      const target = event.target as Element
      const viewer = target.closest<HTMLElement>('.viewer')
      if (viewer) handle(viewer, target, event)
    })
  }
  listen('click', onClick)
  listen('keydown', onKey)
  listen('input', onSearch)
}
