import type { Snapshot } from '../../graph/snapshot.js';
import { unique, uniqueBy } from '../../runtime/collections.js';
import { isTrueOf, valuesOfNode } from './amounts.js';
import type { Mention } from './mentions.js';
import type { Statement } from './statement.js';

/** Two mentions that a triple joins in the graph. Whether the text joins them so is for the checker to say. */
export interface Pairing {
  triple: number;
  subject: Mention;
  object: Mention;
  /** Set when `value` is that of this qualifier. */
  qualifier?: number;
  value?: Mention;
  /** The graph's value is too coarse to bear the text's out, or a name is in doubt. */
  isLoose?: boolean;
}

const MAX_SCANNED = 5000;

function fits(mention: Mention, node: number, snapshot: Snapshot): boolean | undefined {
  return mention.amount ? isTrueOf(mention.amount, valuesOfNode(snapshot.nodes[node])) : mention.nodes.includes(node);
}

/** The triples from a node that may lead to a mention. A hub's are found from the other end. */
function triplesTowards(node: number, mention: Mention, snapshot: Snapshot): number[] {
  const own = snapshot.outgoing(node);
  if (own.length <= MAX_SCANNED || mention.amount) return [...own.subarray(0, MAX_SCANNED)];
  return mention.nodes.flatMap((other) =>
    [...snapshot.incoming(other)].filter((triple) => snapshot.subjects[triple] === node),
  );
}

/** `earlier` are the mentions that the statement may go on about. */
export function pairingsIn({ mentions, refersBack }: Statement, earlier: Mention[], snapshot: Snapshot): Pairing[] {
  const named = new Set(mentions.filter(({ isSoft }) => !isSoft).flatMap(({ nodes }) => nodes));
  const all = [...mentions, ...earlier.filter(({ nodes }) => !nodes.some((node) => named.has(node)))];
  const found = all.flatMap((subject) =>
    all.flatMap((object) =>
      subject === object
        ? []
        : subject.nodes
            .flatMap((node) => triplesTowards(node, object, snapshot))
            .flatMap((triple): Pairing[] => {
              const fit = fits(object, snapshot.objects[triple], snapshot);
              if (fit === false) return [];
              const pairing = {
                triple,
                subject,
                object,
                isLoose: fit === undefined || subject.isDoubtful || object.isDoubtful,
              };
              const qualified = snapshot
                .detailsOf(triple)
                .qualifiers.flatMap(({ object: term }, qualifier) =>
                  mentions
                    .filter(
                      (value) => value !== subject && value !== object && fits(value, snapshot.nodeOf(term)!, snapshot),
                    )
                    .map((value) => ({ ...pairing, qualifier, value })),
                );
              return [...(mentions.includes(subject) || mentions.includes(object) ? [pairing] : []), ...qualified];
            }),
    ),
  );
  // A mention in the statement itself beats an earlier one of the same thing.
  const keyOf = ({ triple, subject, object, qualifier, value }: Pairing): string =>
    JSON.stringify([
      triple,
      qualifier,
      ...[subject, object, value].map((one) => (one && mentions.includes(one) ? one.start : null)),
    ]);
  // A sentence that opens with a name is about that, and about nothing earlier unless the two are joined.
  const isInReach = (pairing: Pairing): boolean =>
    refersBack ||
    mentionsOf(pairing).every((one) => mentions.includes(one)) ||
    mentionsOf(pairing).includes(mentions.find(({ isSoft }) => !isSoft)!);
  return uniqueBy(found.filter(isInReach), keyOf);
}

export const mentionsOf = ({ subject, object, value }: Pick<Pairing, 'subject' | 'object' | 'value'>): Mention[] =>
  unique(value ? [value, object, subject] : [object, subject]);
