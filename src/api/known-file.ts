import { ENTITY_LIST_VERSION, type EntityList } from '../document/entity-list.ts'
import { AnaphoraError } from '../document/error.ts'
import type { OffsetUnit } from '../document/result.ts'
import type { KnownEntity } from '../resolve/known-index.ts'
import { checkKnown } from './input.ts'

/** The known entities in a file's JSON: a bare list, one under `known`, or what `entities` wrote. */
export function knownIn(value: unknown, offsets: OffsetUnit): KnownEntity[] {
  const { known, entities, meta } = (Array.isArray(value) ? {} : (value ?? {})) as Partial<EntityList> & {
    known?: unknown
  }
  if (known === undefined && entities !== undefined) {
    if ((meta?.version ?? 0) > ENTITY_LIST_VERSION) {
      const message = `this list has version ${meta!.version}, and this release reads up to ${ENTITY_LIST_VERSION}. Upgrade anaphora.`
      throw new AnaphoraError('unsupported-version', message)
    }
    if ((meta?.offsets ?? offsets) !== offsets)
      throw new AnaphoraError(
        'bad-offsets',
        `the offsets of this list count ${meta!.offsets}. Add --offsets ${meta!.offsets}.`,
      )
  }
  return checkKnown(known ?? entities ?? value)
}
