import type { Request } from 'express';
import { UserError } from '../../runtime/user-error.js';
import type { GraphState } from '../../store/states.js';
import type { Store } from '../../store/store.js';

export function versionOf({ query: { version } }: Request<{ graph: string }>): number | undefined {
  if (version === undefined) return undefined;
  if (/^\d{1,9}$/.test(String(version))) return Number(version);
  throw new UserError(
    'BAD_USER_INPUT',
    "The parameter version is not a version's number. Give one, or none for the published version.",
  );
}

/** The graph that a path names, at the parameter `version` or else as published. */
export const stateOf = (request: Request<{ graph: string }>, { states }: Store): Promise<GraphState> =>
  states.named(request.params.graph, versionOf(request));
