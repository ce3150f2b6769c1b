/** Runs in the page of entities, as its source text, so it can use nothing outside itself. */
export function startEntities(): void {
  const PAGE = 200
  const rows = [...document.querySelectorAll<HTMLTableRowElement>('#entities tbody tr')]
  const search = document.querySelector<HTMLInputElement>('#search')!
  const type = document.querySelector<HTMLSelectElement>('#type')!
  const more = document.querySelector<HTMLButtonElement>('#more')!
  const folded = rows.map((row) => (row.dataset.names ?? '').normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase())
  let [limit, chosen] = [PAGE, '']

  function show(): void {
    const wanted = search.value.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().split(/\s+/)
    let found = 0
    rows.forEach((row, at) => {
      const fits = chosen
        ? chosen === `${at}`
        : wanted.every((word) => folded[at]!.includes(word)) && (!type.value || row.dataset.type === type.value)
      row.hidden = !fits || ++found > limit
    })
    more.hidden = found <= limit
    document.querySelector('#found')!.textContent =
      `${found.toLocaleString('en')} of ${rows.length.toLocaleString('en')}`
    const near = new Set([chosen])
    for (const edge of document.querySelectorAll<SVGElement>('.edge')) {
      const ends = edge.dataset.ends!.split(' ')
      if (!edge.classList.toggle('faded', chosen !== '' && !ends.includes(chosen)))
        for (const end of ends) near.add(end)
    }
    for (const node of document.querySelectorAll<SVGElement>('.node')) {
      node.classList.toggle('faded', chosen !== '' && !near.has(node.dataset.row!))
      node.setAttribute('aria-pressed', `${node.dataset.row === chosen}`)
    }
  }

  for (const control of [search, type])
    control.addEventListener('input', () => {
      ;[limit, chosen] = [PAGE, '']
      show()
    })
  more.addEventListener('click', () => {
    limit += PAGE * 5
    show()
  })
  for (const kind of ['click', 'keydown'])
    document.querySelector('.network')?.addEventListener(kind, (event) => {
      if (event instanceof KeyboardEvent && event.key !== 'Enter' && event.key !== ' ') return
      event.preventDefault()
      const row = (event.target as Element).closest<SVGElement>('.node')?.dataset.row ?? ''
      chosen = row === chosen ? '' : row
      if (chosen) rows[Number(chosen)]!.querySelector('details')!.open = true
      show()
    })
  const frame = document.querySelector('.network')
  frame?.scrollTo((frame.scrollWidth - frame.clientWidth) / 2, 0)
  show()
}
