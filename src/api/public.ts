// What every entry point exports besides its functions.
export type { EntityType, Gender, GrammaticalNumber, MentionKind } from '../document/entity.ts'
export type { EntityList, ListedEntity, ListedMention, Relation } from '../document/entity-list.ts'
export { AnaphoraError } from '../document/error.ts'
export type {
  Decision,
  Factor,
  OffsetUnit,
  Result,
  ResultEntity,
  ResultMention,
  ResultMeta,
  ResultQuotation,
  ResultTurn,
  ResultWarning,
} from '../document/result.ts'
export type { TextFormat } from '../document/structure.ts'
export type { EngineName, Scheme } from '../resolve/engine.ts'
export type { KnownEntity } from '../resolve/known.ts'
export type { ChunkOptions, RewriteOptions } from '../rewrite/options.ts'
export type { Chunk, ChunkResult, Edit, RewriteResult } from '../rewrite/types.ts'
export type { Message, MessagePart } from '../text/messages.ts'
export type { Turn } from '../text/segment-layout.ts'
export type { Conversation, TurnOptions, TurnRange, TurnResult } from './conversation.ts'
export type { ConversationState } from './conversation-state.ts'
export type { EntitiesOptions } from './entities.ts'
export type { CorpusInput, Input, MessagesInput, SentencesInput, TextInput, TurnsInput } from './input.ts'
export type { LoadOptions, ResolveOptions } from './options.ts'
export type { AnaphoricityResult, Resolver, ResolverOptions, WordResult } from './resolver.ts'
export type { StoredResult } from './stored-result.ts'
