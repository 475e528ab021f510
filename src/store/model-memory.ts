import { digest } from '../runtime/digest.js';
import type { Database } from './database.js';
import type { ModelDecision, ModelReply } from './generated/client.js';

export type StoredReply = Pick<ModelReply, 'text' | 'cutOff'>;

export type StoredDecision = Pick<ModelDecision, 'key' | 'choice' | 'actor'>;

/** What models have already said for one graph, so that nothing is paid for twice. */
export class ModelMemory {
  constructor(
    private readonly database: Database,
    private readonly graphId: string,
  ) {}

  /** The reply under the first of the keys that has one. */
  async reply(...keys: string[]): Promise<StoredReply | undefined> {
    const found = await this.database.prisma.modelReply.findMany({
      where: { graphId: this.graphId, key: { in: keys } },
    });
    return found.sort((a, b) => keys.indexOf(a.key) - keys.indexOf(b.key))[0];
  }

  async keepReply(key: string, { text, cutOff }: StoredReply, sourceId: string): Promise<void> {
    await this.database.prisma.modelReply.createMany({
      data: { graphId: this.graphId, key, text, cutOff, sourceId },
      skipDuplicates: true,
    });
  }

  async readings(keys: string[]): Promise<(string | null)[]> {
    const { rows } = await this.database.pool.query<{ value: string | null }>(
      `SELECT (SELECT value FROM "Reading" WHERE "graphId" = $1 AND key = wanted) AS value
       FROM unnest($2::text[]) WITH ORDINALITY AS keys(wanted, place) ORDER BY place`,
      [this.graphId, keys],
    );
    return rows.map(({ value }) => value);
  }

  async keepReadings(keys: string[], values: string[]): Promise<void> {
    await this.database.pool.query(
      `INSERT INTO "Reading" ("graphId", key, value) SELECT $1, * FROM unnest($2::text[], $3::text[]) ON CONFLICT DO NOTHING`,
      [this.graphId, keys, values],
    );
  }

  decisions(): Promise<StoredDecision[]> {
    return this.database.prisma.modelDecision.findMany({
      where: { graphId: this.graphId },
      select: { key: true, choice: true, actor: true },
    });
  }

  async keepDecisions(decisions: StoredDecision[], sourceId: string): Promise<void> {
    const data = decisions.map((decision) => ({ ...decision, graphId: this.graphId, sourceId }));
    await this.database.prisma.modelDecision.createMany({ data, skipDuplicates: true });
  }

  async vectors(encoder: string, texts: string[]): Promise<(Float32Array | undefined)[]> {
    const { rows } = await this.database.pool.query<{ vector: Buffer | null }>(
      `SELECT (SELECT vector FROM "Embedding" WHERE "graphId" = $1 AND encoder = $2 AND key = wanted) AS vector
       FROM unnest($3::text[]) WITH ORDINALITY AS keys(wanted, place) ORDER BY place`,
      [this.graphId, encoder, texts.map(digest)],
    );
    // The copy starts on a boundary that floats can be read from.
    return rows.map(({ vector }) => (vector ? new Float32Array(new Uint8Array(vector).buffer) : undefined));
  }

  async keepVectors(encoder: string, texts: string[], vectors: Float32Array[]): Promise<void> {
    await this.database.requireRoom();
    // One binary parameter costs far less than a list of them in hex.
    await this.database.pool.query(
      `INSERT INTO "Embedding" ("graphId", encoder, key, vector)
       SELECT $1, $2, key, substring($4::bytea FROM (place::int - 1) * $5 + 1 FOR $5)
       FROM unnest($3::text[]) WITH ORDINALITY AS keys(key, place) ON CONFLICT DO NOTHING`,
      [
        this.graphId,
        encoder,
        texts.map(digest),
        Buffer.concat(vectors.map(({ buffer }) => new Uint8Array(buffer))),
        vectors[0].byteLength,
      ],
    );
  }
}
