import { cleanLabel } from '../../graph/extraction.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import type { Graph } from '../../store/graphs.js';

/** Each may do what those before it may. */
export const ROLES = ['READER', 'EDITOR', 'ADMIN'] as const;

export type Role = (typeof ROLES)[number];

/** In place of a graph's name. */
export const ALL = '*';

/** Who is calling, and their role in each graph. */
export class Caller {
  readonly grants: ReadonlyMap<string, Role>;

  constructor(
    readonly actor: string,
    grants: Record<string, Role>,
    readonly expiresAt = Infinity,
  ) {
    this.grants = new Map(Object.entries(grants));
  }

  /** It does not matter whether the graph exists, so a refusal tells nothing of it. */
  may(role: Role, graph: string): boolean {
    return [ALL, cleanLabel(graph)].some((name) => ROLES.indexOf(this.grants.get(name)!) >= ROLES.indexOf(role));
  }

  require(role: Role, graph: string, what = graph === ALL ? 'all graphs' : `the graph ${quoted(graph)}`): void {
    if (!this.may(role, graph))
      throw new UserError('FORBIDDEN', `This needs the role ${role} in ${what}. Ask an admin for a key that has it.`);
  }

  /** The newest version that they may see. Drafts are for editors. */
  newest({ name, head, published }: Graph): number {
    return this.may('EDITOR', name) ? head : published;
  }

  /** Readers see their own answers alone. */
  maySee({ actor }: { actor: string }, graph: string): boolean {
    return this.may(actor === this.actor ? 'READER' : 'EDITOR', graph);
  }
}
