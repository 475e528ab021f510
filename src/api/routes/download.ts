import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';

/** A user's page must never run in this server's origin. A failure halfway breaks the connection, so no part passes for the whole. */
export async function download(
  response: Response,
  name: string,
  mediaType: string,
  pieces: AsyncIterable<string | Uint8Array>,
): Promise<void> {
  response
    .attachment(name)
    .setHeader('content-type', mediaType)
    .set({ 'x-content-type-options': 'nosniff', 'content-security-policy': 'sandbox' });
  await pipeline(pieces, response);
}
