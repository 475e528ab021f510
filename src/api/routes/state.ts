import type { Request } from 'express';
import { UserError } from '../../runtime/user-error.js';
import type { GraphState } from '../../store/states.js';
import type { Store } from '../../store/store.js';

/** The graph that a path names, at the parameter `version` or else as published. */
export function stateOf(
  { params, query: { version } }: Request<{ graph: string }>,
  { states }: Store,
): Promise<GraphState> {
  if (version !== undefined && !/^\d{1,9}$/.test(String(version)))
    throw new UserError(
      'BAD_USER_INPUT',
      "The parameter version is not a version's number. Give one, or none for the published version.",
    );
  return states.named(params.graph, version === undefined ? undefined : Number(version));
}
