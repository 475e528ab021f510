import type { Snapshot } from '../../graph/snapshot.js';
import { nameKey, type Word } from '../../graph/words.js';
import { unique } from '../../runtime/collections.js';
import { participlesOf, placesOf, singularsOf } from '../english/likeness.js';
import { textsOf, type Span, type Topic } from '../question.js';

const MAX_WORDS = 3;

/** Names that are bent to fit a sentence: "cargo ships" for a cargo ship, "Norwegian" for Norway, "reject" for Rejected. */
export function inflectedNames(words: Word[], snapshot: Snapshot): (Topic & { span: Span })[] {
  return words.flatMap(({ text }, last) =>
    Array.from({ length: Math.min(MAX_WORDS, last + 1) }, (_, more) => ({ from: last - more, to: last + 1 })).flatMap(
      (span) => {
        const before = textsOf(words, span).slice(0, -1);
        const singulars = singularsOf(text).map((singular) => [...before, singular].join(' '));
        const keys = [
          ...singulars,
          ...(before.length === 0 ? participlesOf(text) : []),
          ...placesOf([...before, text].join('_')).map(nameKey),
        ];
        const nodes = unique(keys.flatMap((key) => snapshot.withKey(key)));
        return nodes.length > 0 ? [{ span, nodes }] : [];
      },
    ),
  );
}
