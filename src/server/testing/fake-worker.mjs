// A worker without a model. The body of a job says how to behave; the "model" is a file that may say "broken" or "slow".
import { readFileSync } from 'node:fs'

const { model } = JSON.parse(process.argv[2])
const loading = model ? readFileSync(model, 'utf8') : ''
const done = (value) => process.send({ kind: 'done', json: Buffer.from(JSON.stringify(value)) })
let onCancel

const BEHAVIOURS = {
  die: () => process.exit(3),
  ignore: () => {},
  wait: () => {
    onCancel = () => process.send({ kind: 'failed', code: 'internal', message: 'aborted' })
  },
  throw: () => process.send({ kind: 'failed', code: 'internal', message: 'Error: at /secret/path.js' }),
  hold: () => {
    release = () => done({ held: true })
  },
  large: () => done('x'.repeat(20_000_000)),
}
let release
process.on('SIGUSR2', () => release())

process.on('message', (order) => {
  if (order.kind === 'cancel') return onCancel?.()
  onCancel = undefined
  const text = Buffer.from(order.body.bytes).toString()
  ;(BEHAVIOURS[text] ?? (() => done({ text, pid: process.pid })))()
})

if (loading === 'broken') process.send({ kind: 'failed', code: 'wrong-model', message: 'The model is broken.' })
else if (loading !== 'slow') process.send({ kind: 'ready', info: { engine: 'fake', model: 'none', runtime: 'none' } })
