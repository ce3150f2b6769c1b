import { type Claims, Form } from '../../discourse/claims.ts'
import type { DiscourseModel } from '../../discourse/discourse-model.ts'
import type { EntityState } from '../../discourse/entity-state.ts'
import {
  addresseeMatch,
  attributionFit,
  isOtherQuotedSpeaker,
  isOwnListener,
  labelFit,
  quotedAddresseeOf,
  quotedSpeakerFit,
  speakerClash,
  speakerMatch,
  uttererOf,
} from '../../discourse/participants.ts'
import { NONE } from '../../document/document.ts'
import { isThing } from './agreement.ts'
import type { Evidence } from './note.ts'

const isSameAddressee = (claims: Claims, { lastAsYou }: EntityState): boolean =>
  uttererOf(claims) !== undefined && uttererOf(lastAsYou) !== undefined && claims.addressee === lastAsYou!.addressee

function isAddressed(model: DiscourseModel, claims: Claims, { latest }: EntityState): boolean {
  return (
    latest.utterance === claims.utterance && model.context.document.words[latest.phrase.head]!.deprel === 'vocative'
  )
}

export const speakerEvidence: Evidence = ({ claims, quotedSpeaker, model }, { entity }, note) => {
  const { form } = claims
  note('speaker of the quotation', attributionFit(claims, entity))
  note('named as the label', labelFit(claims, entity))
  if (form > Form.you) return
  const last = form === Form.i ? entity.lastAsI : form === Form.you ? entity.lastAsYou : undefined
  note('quoted speaker', quotedSpeakerFit(claims, entity, quotedSpeaker))
  note('other quoted speaker', isOtherQuotedSpeaker(model, claims, entity))
  note('own listener', isOwnListener(claims, entity))
  note('same speaker', speakerMatch(claims, entity))
  note('other speaker', speakerClash(claims, entity))
  note('listener', addresseeMatch(claims, entity))
  note('same breath', last?.utterance === claims.utterance)
  note('is quoted', claims.quotation !== NONE)
  note('narrator in a quotation', claims.quotation !== NONE && entity.narratedAs[1] > 0)
  if (form === Form.i)
    note('was addressed', !!uttererOf(entity.lastAsYou) && entity.lastAsYou!.addressee === uttererOf(claims))
  if (form !== Form.we) note('called by name', isAddressed(model, claims, entity) && (form === Form.you ? 1 : -1))
  if (form !== Form.you) return
  note('same addressee', isSameAddressee(claims, entity))
  note('quoted addressee', quotedAddresseeOf(model, claims) === entity)
}

export const thirdPersonEvidence: Evidence = ({ claims, quotedSpeaker, model }, { entity }, note) => {
  const { latest } = entity
  note('tag of a quotation that speaks of it', latest.attribution === claims.phrase.head && latest.phrase.person === 3)
  if ((claims.form !== Form.he && claims.form !== Form.she) || isThing(entity)) return
  if (claims.quotation === NONE)
    return note('narrated after being spoken of', latest.quotation !== NONE && latest.phrase.person === 3)
  note('speaker as he or she', entity === quotedSpeaker || entity.lastAsI?.paragraph === claims.paragraph)
  note(
    'addressee as he or she',
    quotedAddresseeOf(model, claims) === entity || entity.lastAsYou?.utterance === claims.utterance,
  )
  note('last spoken of', latest.quotation !== NONE && latest.phrase.person === 3)
  note('last narrated', latest.quotation === NONE)
}
