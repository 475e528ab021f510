import { extname } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
}

/** A fault of a file. Its message completes "The file could not be read: …". */
export class Unreadable extends Error {}

export const extensionOf = (name: string): string => extname(name).slice(1).toLowerCase();

/** UTF-8, or UTF-16 with its byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // Refused below.
  }
  const lossy = new TextDecoder().decode(bytes);
  const at = Math.max(0, lossy.search(/[\0\ufffd]/));
  const fault = lossy[at] === '\0' ? 'holds a NUL, so it is' : 'is';
  throw new Unreadable(`line ${lineAt(lossy, at)} ${fault} not UTF-8 text. Save it as UTF-8 and send it again`);
}

export const lineBreaks = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;

export const lineAt = (text: string, offset: number): number => lineBreaks(text.slice(0, offset)) + 1;
