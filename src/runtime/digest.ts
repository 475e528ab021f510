import { hash } from 'node:crypto';

export const DIGEST_LENGTH = 24;

/** 96 bits of SHA-256, in hex, over bytes or over the JSON of any other value. */
export const digest = (value: unknown): string =>
  hash('sha256', value instanceof Uint8Array ? value : JSON.stringify(value)).slice(0, DIGEST_LENGTH);
