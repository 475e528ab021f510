import { extname } from 'node:path';

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
}

export const extensionOf = (name: string): string => extname(name).slice(1).toLowerCase();

export const NOT_TEXT = 'it is not UTF-8 text. Save it as UTF-8 and send it again';

/** Undefined for bytes that are not UTF-8 text. A byte-order mark is dropped. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
