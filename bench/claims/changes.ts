import { Random } from '../../models/dataset/random.js';
import { EntityEdits } from './entity-edits.js';
import type { Span } from './mentions.js';
import { negationEdits } from './negation-edits.js';
import { numberEdits } from './number-edits.js';
import type { Text } from './texts.js';

/** Puts `written` in the place of a span. */
export interface Edit extends Span {
  written: string;
}

export interface Item extends Text {
  /** Its span is in the changed text. */
  change?: Edit & { kind: string; was: string };
}

const SEED = 9;
/** Few texts allow these kinds, so they are drawn more often where one does. */
const RARE = ['number', 'entity from the same row'];

/** The texts in a seeded order, so that the first ones are a sample. Half of them are made false by one edit. */
export function changeHalf(texts: Text[]): Item[] {
  const random = new Random(SEED);
  const entities = new EntityEdits(texts);
  let owed = 0;
  return random.sample(texts).map((row, at) => {
    // A text that allows no edit hands its turn to the next.
    owed += at % 2;
    if (owed === 0) return row;
    const kinds = Object.entries({
      'entity from another row': entities.fromOtherRows(row, random),
      'entity from the same row': entities.fromSameRow(row),
      number: numberEdits(row, random),
      negation: negationEdits(row, random),
    }).filter(([, edits]) => edits.length > 0);
    if (kinds.length === 0) return row;
    owed--;
    const [kind, edits] = random.pick(kinds.flatMap((one) => (RARE.includes(one[0]) ? [one, one, one, one] : [one])));
    const { start, end, written } = random.pick(edits);
    const text = row.text.slice(0, start) + written + row.text.slice(end);
    const was = row.text.slice(start, end);
    return { ...row, text, change: { kind, was, written, start, end: start + written.length } };
  });
}
