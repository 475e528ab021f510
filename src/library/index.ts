export { UserError, type ErrorCode } from '../runtime/user-error.js';
export { openVouchgraph } from './open.js';
export type { Settings } from './settings.js';
export type * from './types.js';
