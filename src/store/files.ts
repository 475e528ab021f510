import { createHash } from 'node:crypto';
import { digest, DIGEST_LENGTH } from '../runtime/digest.js';
import type { NamedFile } from '../runtime/text-file.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Database, Transaction } from './database.js';

export type Pieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface StoredFile {
  fileId: string;
  digest: string;
}

/** A file that came with its request, or one that is stored already. */
export type GivenFile = NamedFile | (StoredFile & { name: string });

export const digestOf = (file: GivenFile): string => ('bytes' in file ? digest(file.bytes) : file.digest);

const PIECE_BYTES = 512 * 1024;
const KEPT_UNUSED_MS = 24 * 3600 * 1000;

/** Until its last piece is written, a file has no digest, and cannot be found. */
export async function keepFile(
  client: Transaction,
  chunks: Pieces,
  uploader?: string,
): Promise<StoredFile & { size: number }> {
  const { id: fileId } = await client.file.create({ data: { uploader } });
  const hash = createHash('sha256');
  let [position, size] = [0, 0];
  try {
    for await (const piece of inPieces(chunks)) {
      hash.update(piece);
      size += piece.length;
      await client.$executeRaw`INSERT INTO "FilePiece" ("fileId", position, bytes) VALUES (${fileId}, ${position++}, ${piece})`;
    }
  } catch (error) {
    // In a transaction that has failed, the file goes with it.
    await client.file.deleteMany({ where: { id: fileId } }).catch(() => {});
    throw error;
  }
  const data = { digest: hash.digest('hex').slice(0, DIGEST_LENGTH) };
  await client.file.updateMany({ where: { id: fileId }, data });
  return { fileId, size, ...data };
}

async function* inPieces(chunks: Pieces): AsyncGenerator<Uint8Array> {
  let [pending, length]: [Uint8Array[], number] = [[], 0];
  for await (const chunk of chunks) {
    pending.push(chunk);
    if ((length += chunk.length) < PIECE_BYTES) continue;
    let rest = pending.length === 1 ? chunk : Buffer.concat(pending);
    for (; rest.length >= PIECE_BYTES; rest = rest.subarray(PIECE_BYTES)) yield rest.subarray(0, PIECE_BYTES);
    [pending, length] = [[rest], rest.length];
  }
  if (length > 0) yield Buffer.concat(pending);
}

/** The bytes of uploads, of sources, and of the text that was taken from them. */
export class Files {
  constructor(private readonly database: Database) {}

  keep(chunks: Pieces, uploader?: string): Promise<StoredFile & { size: number }> {
    const { prisma, requireRoom } = this.database;
    async function* whileRoom(): AsyncGenerator<Uint8Array> {
      for await (const piece of inPieces(chunks)) yield await requireRoom().then(() => piece);
    }
    return keepFile(prisma, whileRoom(), uploader);
  }

  async upload(id: string, uploader: string): Promise<StoredFile> {
    const file = await this.database.prisma.file.findUnique({ where: { id, uploader } });
    if (file?.digest) return { fileId: file.id, digest: file.digest };
    throw new UserError(
      'UPLOAD_NOT_FOUND',
      `This key has no upload ${quoted(id)}. One that no build uses is kept for a day. Post the file to /uploads again.`,
    );
  }

  async *pieces(file: Pick<NamedFile, 'bytes'> | Pick<StoredFile, 'fileId'>): AsyncGenerator<Uint8Array> {
    if ('bytes' in file) return yield* inPieces([file.bytes]);
    for (let position = 0; ; position++) {
      const { rows } = await this.database.pool.query<{ bytes: Buffer }>(
        'SELECT bytes FROM "FilePiece" WHERE "fileId" = $1 AND position = $2',
        [file.fileId, position],
      );
      if (rows.length === 0) return;
      yield rows[0].bytes;
      if (rows[0].bytes.length < PIECE_BYTES) return;
    }
  }

  async bytes(fileId: string): Promise<Uint8Array> {
    const pieces: Uint8Array[] = [];
    for await (const piece of this.pieces({ fileId })) pieces.push(piece);
    return Buffer.concat(pieces);
  }

  /** Deletes the files that no source has used for a day since they came. */
  async sweep(now = Date.now()): Promise<void> {
    const { file } = this.database.prisma;
    const where = { createdAt: { lt: new Date(now - KEPT_UNUSED_MS) }, sources: { none: {} }, texts: { none: {} } };
    for (const { id } of await file.findMany({ where, select: { id: true } }))
      await file.deleteMany({ where: { ...where, id } });
  }
}
