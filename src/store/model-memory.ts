import { digest } from '../runtime/digest.js';
import type { Database } from './database.js';
import type { ModelDecision } from './generated/client.js';

export type StoredDecision = Pick<ModelDecision, 'key' | 'choice' | 'actor'>;

/** What models have already said for one graph, so that nothing is paid for twice. */
export class ModelMemory {
  constructor(
    private readonly database: Database,
    private readonly graphId: string,
  ) {}

  async reply(key: string): Promise<string | undefined> {
    return (
      await this.database.prisma.modelReply.findUnique({ where: { graphId_key: { graphId: this.graphId, key } } })
    )?.text;
  }

  async keepReply(key: string, text: string, sourceId: string): Promise<void> {
    await this.database.prisma.modelReply.createMany({
      data: { graphId: this.graphId, key, text, sourceId },
      skipDuplicates: true,
    });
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
