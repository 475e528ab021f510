import { quoted, UserError } from '../../runtime/user-error.js';
import type { Change, ChangeOf, Decided, Occasion } from './change.js';
import { decideOnEntities } from './entities.js';
import { Finder } from './finder.js';
import { decisionOf } from './recorded.js';
import { revert } from './revert.js';
import { edit, retract } from './triples.js';

/** Works out what a change comes to at the head, and writes nothing. It is run when the change is sent, and again at its turn. */
export async function decide(change: Change, occasion: Occasion): Promise<Decided> {
  const finder = await Finder.at(occasion);
  switch (change.kind) {
    case 'ADD':
    case 'CHANGE':
      return edit(change, finder, occasion);
    case 'RETRACT':
      return retract(change, finder, occasion);
    case 'REVERT':
      return revert(change, finder, occasion);
    case 'RESTORE':
      return restore(change, occasion);
    case 'ERASE':
      if (await occasion.store.sources.hasRevision(occasion.graph.id, change.source)) return {};
      throw new UserError(
        'SOURCE_NOT_FOUND',
        `No version of the graph has had a source called ${quoted(change.source)}, or it has been erased.`,
      );
    case 'ACCEPT': {
      const { item, summary, reason, state } = change;
      return {
        made: [
          decisionOf({ kind: 'ACCEPT', item }, undefined, {
            action: 'ACCEPT',
            actor: occasion.actor,
            reason,
            summary,
            before: state,
            after: state,
          }),
        ],
      };
    }
    default:
      return decideOnEntities(change, finder, occasion);
  }
}

async function restore({ number }: ChangeOf<'RESTORE'>, { store, graph, head }: Occasion): Promise<Decided> {
  const base = number === head.number ? head : await store.graphs.requireVersion(graph, number);
  const erased = await store.erasures.countSince(graph.id, number);
  const message = `Sources that were erased after version ${number} stay erased, with all that only they supported. Erasures since: ${erased}.`;
  return { base, problems: erased > 0 ? [{ code: 'SOURCE_ERASED', message }] : [] };
}
