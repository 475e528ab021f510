import { unique } from '../../src/runtime/collections.js';
import type { Text } from './texts.js';

export interface Span {
  start: number;
  end: number;
}

export interface Mention extends Span {
  label: string;
  written: string;
}

export const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const spanOf = (match: RegExpExecArray): Span => ({ start: match.index, end: match.index + match[0].length });

export const MONTH = /\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?/.source;

const VALUE = new RegExp(`^(?:[-+$€£]?[\\d.,:/ -]+(?: ?\\(.*\\)| [a-z%/ ]+)?|(?:\\d+ )?${MONTH}[\\d, ]+)$`);

/** A number, a code of digits or a date, as against a name. */
export const isValue = (label: string): boolean => VALUE.test(label);

export const labelsOf = ({ triples }: Text): string[] =>
  unique(triples.flatMap(({ subject, object }) => [subject, object]));

/** The label, and the label without what tells it from its namesakes. */
export const spellingsOf = (label: string): string[] =>
  unique([label, label.replace(/ \(.*\)$/, ''), label.replace(/ \(.*\)$|, [^,]*$/, '')]);

/** Where a text spells the names of its triples, the longest first. This shares no code with the product's linker. */
export function mentionsIn(row: Text): Mention[] {
  const found = labelsOf(row)
    .filter((label) => !isValue(label))
    .flatMap((label) =>
      spellingsOf(label).flatMap((spelling) => {
        const escaped = spelling.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
        const matches = row.text.matchAll(new RegExp(`(?<![\\p{L}\\d-])${escaped}(?![\\p{L}\\d-])`, 'giu'));
        return [...matches].map((match) => ({ ...spanOf(match), label, written: match[0] }));
      }),
    );
  const kept: Mention[] = [];
  for (const mention of found.sort((a, b) => b.written.length - a.written.length))
    if (!kept.some((other) => overlap(mention, other))) kept.push(mention);
  return kept;
}
