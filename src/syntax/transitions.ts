import { type Column, column } from './column.ts'

/** The arc-hybrid system (Kuhlmann et al. 2011), with the root after the last word. */
export const SHIFT = 0
export const LEFT = 1
export const RIGHT = 2
export const MOVE_COUNT = 3

/**
 * A parse under way. Words are positions in the sentence, and `length` is the root. `none`, one further, stands for
 * a missing word, so that every array can be read there without a test.
 */
export class ParseState {
  readonly length: number
  readonly none: number
  readonly heads: Column
  /** Each word's outermost and second outermost dependent on each side, and how many it has there. */
  readonly left1: Column
  readonly left2: Column
  readonly right1: Column
  readonly right2: Column
  readonly leftCount: Column
  readonly rightCount: Column
  readonly stack: number[] = []
  /** The first word of the buffer. */
  next = 0

  constructor(length: number) {
    this.length = length
    this.none = length + 1
    this.heads = column(length + 2, this.none)
    this.left1 = this.heads.slice()
    this.left2 = this.heads.slice()
    this.right1 = this.heads.slice()
    this.right2 = this.heads.slice()
    this.leftCount = column(length + 2, 0)
    this.rightCount = this.leftCount.slice()
  }

  get done(): boolean {
    return this.next === this.length && this.stack.length === 0
  }

  /** The word `depth` places below the top of the stack. */
  stacked(depth: number): number {
    return depth < this.stack.length ? this.stack[this.stack.length - 1 - depth]! : this.none
  }

  allows(move: number): boolean {
    if (move === SHIFT) return this.next < this.length
    if (move === RIGHT) return this.stack.length > 1
    // Only one word may hang from the root.
    return this.next < this.length ? this.stack.length > 0 : this.stack.length === 1
  }

  apply(move: number): void {
    if (move === SHIFT) {
      this.stack.push(this.next++)
      return
    }
    const child = this.stack.pop()!
    const head = move === LEFT ? this.next : this.stacked(0)
    const outer = move === LEFT ? this.left1 : this.right1
    const inner = move === LEFT ? this.left2 : this.right2
    const counts = move === LEFT ? this.leftCount : this.rightCount
    this.heads[child] = head
    inner[head] = outer[head]!
    outer[head] = child
    counts[head]!++
  }

  /** How many right arcs a move would put out of reach: Goldberg and Nivre's (2013) dynamic oracle. */
  cost(move: number, gold: Int32Array): number {
    const top = this.stacked(0)
    let lost = 0
    if (move === SHIFT) {
      for (const word of this.stack) if (gold[word] === this.next || (gold[this.next] === word && word !== top)) lost++
      return lost
    }
    for (let word = this.next; word < this.length; word++) if (gold[word] === top) lost++
    const head = gold[top]!
    const headIsLost = move === LEFT ? head > this.next || head === this.stacked(1) : head >= this.next
    return lost + Number(headIsLost)
  }
}
