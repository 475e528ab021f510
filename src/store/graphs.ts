import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { cleanLabel } from '../graph/extraction.js';
import { digest } from '../runtime/digest.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Database, Transaction } from './database.js';
import { Prisma, type Graph, type Version } from './generated/client.js';
import type { Listing } from './listing.js';

export type { Graph, Version };

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,99}$/u;

export const isName = (text: string): boolean => NAME.test(text);

/** Returns the digest under which the definition is kept. */
export async function keepOntology(transaction: Transaction, graphId: string, definition: string): Promise<string> {
  const key = digest(Buffer.from(definition));
  await transaction.ontology.createMany({ data: { graphId, digest: key, definition }, skipDuplicates: true });
  return key;
}

export class Graphs {
  private readonly shown = new LRUCache<string, Version>({ max: 10_000 });

  constructor(private readonly database: Database) {}

  /** Version 0 is the empty graph. `ontology` is a definition as JSON. */
  async create(
    name: string,
    ontology: string,
    author: string,
    options: { guidance?: string; review?: boolean } = {},
  ): Promise<Graph> {
    if (!isName(name)) {
      throw new UserError(
        'BAD_USER_INPUT',
        `${quoted(name)} cannot name a graph. Use up to 100 letters, digits, "-", "_" and ".", starting with a letter or digit.`,
      );
    }
    try {
      return await this.database.graphRows.change(async (transaction) => {
        const graph = await transaction.graph.create({
          data: { id: randomBytes(6).toString('hex'), name: cleanLabel(name), ...options },
        });
        const key = await keepOntology(transaction, graph.id, ontology);
        await transaction.version.create({
          data: { graphId: graph.id, number: 0, author, ontology: key, contentHash: key },
        });
        return graph;
      });
    } catch (error) {
      if (!(error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2002')) throw error;
      throw new UserError(
        'GRAPH_EXISTS',
        `A graph called ${quoted(name)} exists. Build on it, or choose another name.`,
      );
    }
  }

  find(name: string): Promise<Graph | null> {
    return this.database.graphRows.find('name', cleanLabel(name));
  }

  findById(id: string): Promise<Graph | null> {
    return this.database.graphRows.find('id', id);
  }

  async require(name: string): Promise<Graph> {
    const graph = await this.find(name);
    if (graph) return graph;
    throw new UserError(
      'GRAPH_NOT_FOUND',
      `There is no graph called ${quoted(name)}. List them with the query graphs, or make it with createGraph.`,
    );
  }

  async requireById(id: string): Promise<Graph> {
    const graph = await this.findById(id);
    if (graph) return graph;
    throw new UserError('GRAPH_NOT_FOUND', 'The graph has been deleted.');
  }

  update(id: string, data: Pick<Prisma.GraphUpdateInput, 'guidance' | 'review' | 'calibration'>): Promise<Graph> {
    return this.database.graphRows.change(({ graph }) => graph.update({ where: { id }, data }));
  }

  async publish(graphId: string, number: number, publisher: string): Promise<void> {
    await this.database.graphRows.change(async ({ graph, version }) => {
      await version.update({ where: { graphId_number: { graphId, number } }, data: { publisher } });
      await graph.update({ where: { id: graphId }, data: { published: number } });
    });
  }

  list(names?: string[]): Listing<Graph, string> {
    const { graph } = this.database.prisma;
    return {
      find: (after, take) =>
        graph.findMany({ where: { name: { gt: after, in: names } }, orderBy: { name: 'asc' }, take }),
      keyOf: ({ name }) => name,
      count: () => graph.count({ where: { name: { in: names } } }),
    };
  }

  version(graphId: string, number: number): Promise<Version | null> {
    return this.database.prisma.version.findUnique({ where: { graphId_number: { graphId, number } } });
  }

  /** The same from memory. A version's row changes only together with one of these numbers of its graph. */
  async versionOf({ id, epoch, head, published }: Graph, number: number): Promise<Version | null> {
    const key = `${id} ${epoch} ${head} ${published} ${number}`;
    const version = this.shown.get(key) ?? (await this.version(id, number));
    if (version) this.shown.set(key, version);
    return version;
  }

  forget(): void {
    this.shown.clear();
    this.database.graphRows.forget();
  }

  async requireVersion({ id, name }: Pick<Graph, 'id' | 'name'>, number: number): Promise<Version> {
    const version = await this.version(id, number);
    if (version) return version;
    throw new UserError(
      'VERSION_NOT_FOUND',
      `The graph ${quoted(name)} has no version ${number}. Its field versions lists them.`,
    );
  }

  /** Some version from this one on was derived in full. */
  async hasDerivedSince(graphId: string, number: number): Promise<boolean> {
    return (
      (await this.database.prisma.version.findFirst({
        where: { graphId, number: { gte: number }, isPatch: false },
      })) !== null
    );
  }

  /** Newest first. */
  versions(graphId: string, newest?: number): Listing<Version, number> {
    const { version } = this.database.prisma;
    return {
      find: (after, take) =>
        version.findMany({ where: { graphId, number: { lt: after, lte: newest } }, orderBy: { number: 'desc' }, take }),
      keyOf: ({ number }) => number,
      count: () => version.count({ where: { graphId, number: { lte: newest } } }),
    };
  }

  keepOntology(graphId: string, definition: string): Promise<string> {
    return keepOntology(this.database.prisma, graphId, definition);
  }

  async ontologyDefinition(graphId: string, key: string): Promise<string> {
    const where = { graphId_digest: { graphId, digest: key } };
    return (await this.database.prisma.ontology.findUniqueOrThrow({ where })).definition;
  }
}
