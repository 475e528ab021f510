export interface Sentence {
  text: string;
  start: number;
  end: number;
}

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

// Unicode's rules end a sentence after an initial or a title when a capital follows.
const ABBREVIATION = /(?:^|[\s(.])(?:\p{Lu}|Mr|Mrs|Ms|Dr|Prof|St|Mt|Ft|No|Gen|Lt|Col|Capt|Rev|Sen|Gov|vs?|c|ca)\.\s*$/u;

/** The sentences of a text that stands at `offset` in its source. A line break inside it ends no sentence. */
export function sentencesOf(text: string, offset = 0): Sentence[] {
  const sentences: Sentence[] = [];
  let from = 0;
  for (const to of boundaries(text.replace(/[\r\n]/g, ' '))) {
    if (to < text.length && ABBREVIATION.test(text.slice(Math.max(from, to - 20), to))) continue;
    const padded = text.slice(from, to);
    const start = offset + from + padded.length - padded.trimStart().length;
    if (padded.trim()) sentences.push({ text: padded.trim(), start, end: start + padded.trim().length });
    from = to;
  }
  return sentences;
}

const WINDOW = 4000;

/** The segmenter copies its whole input for each segment, so a long text goes through it a window at a time. */
function* boundaries(text: string): Generator<number> {
  for (let from = 0; from < text.length;) {
    const window =
      text.length - from > WINDOW ? text.slice(from, from + WINDOW).replace(/\p{Cs}$/u, '') : text.slice(from);
    const ends: number[] = [];
    for (const { segment, index } of segmenter.segment(window)) ends.push(from + index + segment.length);
    // The window's last sentence may go on past it.
    if (ends.length > 1 && ends.at(-1)! < text.length) ends.pop();
    yield* ends;
    from = ends.at(-1) ?? text.length;
  }
}
