import type { Assertion, RawFact } from '../../graph/extraction.js';
import { digest } from '../../runtime/digest.js';
import type { Origin } from '../draft.js';

/** The same for one statement in every revision of a file, wherever it stands there. */
export const factKey = (source: string, { subject, predicate, object, qualifiers = [] }: RawFact | Assertion): string =>
  digest([source, subject, predicate, object, qualifiers.map((one) => [one.predicate, one.object])]);

export const keyOfOrigin = (origin: Origin): string =>
  factKey(origin.source.name, origin.assertion ?? (origin as Origin & RawFact));
