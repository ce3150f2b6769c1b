import { realpath, stat } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { serveStatic } from '@hono/node-server/serve-static'
import { Hono, type MiddlewareHandler } from 'hono'

const PLAYGROUND_PATH = '/playground'

/** What lies below the page, and where in the package it is. */
const FOLDERS = {
  '/models': 'models',
  '/runtime': 'dist/engines/neural/onnxruntime-web',
  '': 'dist/playground',
}

/** The file that a path names in a folder. Neither the path nor a link leads out of it. */
async function fileIn(folder: string, path: string): Promise<{ file: string; tag: string } | undefined> {
  try {
    const [root, file] = await Promise.all([realpath(folder), realpath(join(folder, path))])
    if (!file.startsWith(`${root}${sep}`)) return undefined
    const stats = await stat(file)
    // npm gives every file of a package one modification time, in every release, so the change time counts.
    return stats.isFile() ? { file, tag: `"${stats.size}-${stats.ctimeMs}"` } : undefined
  } catch {
    return undefined
  }
}

function serveFolder(prefix: string, folder: string): MiddlewareHandler {
  return async (context, next) => {
    const found = await fileIn(folder, context.req.path.slice(prefix.length).replace(/\/$/, '/index.html'))
    if (!found) return next()
    context.header('ETag', found.tag)
    context.header('Cache-Control', 'no-cache')
    // WebAssembly threads need an isolated page.
    context.header('Cross-Origin-Opener-Policy', 'same-origin')
    context.header('Cross-Origin-Embedder-Policy', 'require-corp')
    if (context.req.header('If-None-Match')?.includes(found.tag)) return context.body(null, 304)
    return serveStatic({ path: found.file })(context, next)
  }
}

/** The playground runs in the browser, and needs only files. `root` is the package's folder. */
export function playgroundRoutes(root: string): Hono {
  const routes = new Hono()
  // Relative, so that it also holds behind a proxy that adds a prefix.
  routes.on('GET', ['/', PLAYGROUND_PATH], (context) =>
    context.redirect(`.${PLAYGROUND_PATH}/${new URL(context.req.url).search}`),
  )
  for (const [path, folder] of Object.entries(FOLDERS)) {
    routes.get(`${PLAYGROUND_PATH}${path}/*`, serveFolder(`${PLAYGROUND_PATH}${path}`, join(root, folder)))
  }
  return routes
}
