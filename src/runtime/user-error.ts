export type ErrorCode =
  | 'BAD_USER_INPUT'
  | 'BAD_SETTING'
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'LIMIT_EXCEEDED'
  | 'RATE_LIMITED'
  | 'TOKENS_SPENT'
  | 'OVERLOADED'
  | 'UNAVAILABLE'
  | 'DISK_FULL'
  | 'KEY_EXISTS'
  | 'KEY_NOT_FOUND'
  | 'GRAPH_NOT_FOUND'
  | 'GRAPH_EXISTS'
  | 'VERSION_NOT_FOUND'
  | 'BUILD_NOT_FOUND'
  | 'ANSWER_NOT_FOUND'
  | 'SOURCE_NOT_FOUND'
  | 'UPLOAD_NOT_FOUND'
  | 'ENTITY_NOT_FOUND'
  | 'TRIPLE_NOT_FOUND'
  | 'CORRECTION_NOT_FOUND'
  | 'REVIEW_ITEM_NOT_FOUND'
  | 'CORRECTION_ENDED'
  | 'STALE_VERSION'
  | 'IDEMPOTENCY_CONFLICT'
  | 'INVALID_BACKUP'
  | 'INVALID_ONTOLOGY'
  | 'UNSUPPORTED_FORMAT'
  | 'UNREADABLE_SOURCE'
  | 'NOTHING_READ'
  | 'NO_CHAT_MODEL'
  | 'CHAT_MODEL_FAILED'
  | 'DOWNLOAD_FAILED'
  | 'DATA_FOLDER_LOCKED'
  | 'STORE_TOO_NEW'
  | 'SERVER_UNREACHABLE';

/** A failure that a user can cure. Its message is one line with cause and cure, and is safe to show. */
export class UserError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Users' text inside a message: quoted, on one line, and short. */
export const quoted = (text: string): string => JSON.stringify(text.length > 120 ? `${text.slice(0, 119)}…` : text);
