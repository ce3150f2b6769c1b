import { defineConfig } from 'vitest/config'

// `npm test` runs `unit`. The others need more than a clone: corpora and reference cases, or a browser.
// The limits only end a test that hangs, so they leave room for a slow or busy machine.
const common = { testTimeout: 300_000, hookTimeout: 300_000 }
const folders = '{src,examples,bench,playground,scripts}'

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...common,
          name: 'unit',
          include: [`${folders}/**/*.test.ts`],
          exclude: ['**/node_modules/**', '**/*.corpus.test.ts', '**/*.browser.test.ts'],
        },
      },
      { test: { ...common, name: 'corpus', include: [`${folders}/**/*.corpus.test.ts`] } },
      { test: { ...common, name: 'browser', include: [`${folders}/**/*.browser.test.ts`] } },
      {
        test: {
          ...common,
          name: 'firefox',
          include: [`${folders}/**/*.browser.test.ts`],
          env: { ANAPHORA_BROWSER: 'firefox' },
        },
      },
    ],
  },
})
