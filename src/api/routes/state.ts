import type { Request } from 'express';
import { UserError } from '../../runtime/user-error.js';
import type { GraphState } from '../../store/states.js';
import type { Store } from '../../store/store.js';
import type { Caller, Role } from '../access/caller.js';
import { requireAccess } from '../access/scopes.js';
import type { Visit } from '../context.js';

export function versionOf({ query: { version } }: Request<{ graph: string }>): number | undefined {
  if (version === undefined) return undefined;
  if (/^\d{1,9}$/.test(String(version))) return Number(version);
  throw new UserError(
    'BAD_USER_INPUT',
    "The parameter version is not a version's number. Give one, or none for the published version.",
  );
}

export const callerOf = ({ res }: Pick<Request, 'res'>): Caller => (res!.locals as Visit).caller;

/** The graph that a path names, at the parameter `version` or else as published, if the caller has a role in it. */
export async function stateOf(request: Request<{ graph: string }>, store: Store, role: Role): Promise<GraphState> {
  const [{ graph }, version] = [request.params, versionOf(request)];
  await requireAccess(role, { caller: callerOf(request), store }, graph, version);
  return store.states.named(graph, version);
}
