import type { Passage, Quote, RawFact } from '../graph/extraction.js';
import { parseLiteral } from '../graph/literal.js';
import { termKey } from '../graph/terms.js';
import { ARTICLES, foldedWords, nameKey, PREPOSITIONS, PRONOUNS, wordsOf } from '../graph/words.js';
import { maxBy } from '../runtime/collections.js';
import { quoted } from '../runtime/user-error.js';
import { everydayKinds } from './everyday-kinds.js';
import type { StatedFact } from './fact-lines.js';
import { hedgesIn } from '../graph/hedges.js';

export interface HeldOut {
  fact: StatedFact;
  reason: string;
}

/** Checks a model's fact against the text without the model's help, and finds the sentence that states it. */
export function ground(
  stated: StatedFact,
  sentences: Quote[],
  passage: Passage,
): { fact?: RawFact; heldOut: HeldOut[] } {
  const { subject, predicate, object } = stated;
  const whole = [...passage.headings, passage.text].join('\n');
  const holdOut = (reason: string): { heldOut: HeldOut[] } => ({ heldOut: [{ fact: stated, reason }] });

  const absent = [subject, object].find((name) => endOf(name, whole) === undefined);
  if (absent) return holdOut(`${quoted(absent)} is not in the passage`);
  const pronoun = [subject, object].find((name) => PRONOUNS.has(name.toLowerCase()) && !/^\p{Lu}{2}/u.test(name));
  if (pronoun) return holdOut(`${quoted(pronoun)} names nothing`);
  const fragment = [subject, object].find(isFragment);
  if (fragment) return holdOut(`${quoted(fragment)} is only part of a name`);
  const [kind, other] = [stated.subjectType, stated.objectType].map((type) => everydayKinds(type ?? '')[0]);
  if (nameKey(subject) === nameKey(object) && (!kind || !other || kind === other))
    return holdOut('it links a thing to itself');

  const naming = sentences.filter(({ text }) => [subject, object].some((name) => endOf(name, text) !== undefined));
  const quote = maxBy(naming, ({ text }) => {
    const has = (name: string): number => Number(endOf(name, text) !== undefined);
    return (
      3 * has(object) +
      2 * has(subject) +
      has(predicate) +
      (stated.qualifiers ?? []).filter((one) => has(one.object)).length / 2
    );
  });
  if (!quote || (sentences.length === 1 && endOf(object, quote.text) === undefined))
    return holdOut('no sentence states it');
  if (/\?["”')]*$/.test(quote.text)) return holdOut('its sentence is a question');
  const hedge = droppedHedge(stated, quote.text);
  if (hedge) return holdOut(`it leaves out its sentence's ${quoted(hedge)}`);

  const qualifiers = (stated.qualifiers ?? []).filter((qualifier) => endOf(qualifier.object, whole) !== undefined);
  const invented = (stated.qualifiers ?? []).filter((qualifier) => !qualifiers.includes(qualifier));
  return {
    fact: { ...stated, qualifiers, quote },
    heldOut: invented.map((qualifier) => ({
      fact: { ...stated, qualifiers: [qualifier] },
      reason: `its qualifier ${quoted(qualifier.object)} is not in the passage`,
    })),
  };
}

/** "North of", "by the council" and "Their status" are pieces of a sentence. A title would have capitals. */
function isFragment(name: string): boolean {
  const words = name.split(' ');
  return (
    PREPOSITIONS.has(words[0]) ||
    PREPOSITIONS.has(words.at(-1)!) ||
    /^(?:[Tt]heir|[Ss]uch|[Tt]hese|[Ii]ts|[Hh]is|[Hh]er) \p{Ll}/u.test(name)
  );
}

/** A denial or a doubt that comes before the fact's last name in its sentence, and that the fact does not carry. */
function droppedHedge({ subject, predicate, object }: StatedFact, sentence: string): string | undefined {
  if (hedgesIn(predicate).length > 0) return undefined;
  const scope = sentence.slice(0, Math.max(...[subject, object].map((name) => endOf(name, sentence) ?? 0)));
  const named = hedgesIn(`${subject} ${object}`.toLowerCase());
  // A condition governs its sentence wherever it stands.
  const condition = /\b(?:if|unless|provided that)\b/.exec(sentence)?.[0];
  return condition ?? hedgesIn(scope).find((hedge) => !named.includes(hedge));
}

const MAX_VALUE_WORDS = 5;

/** Where a name first ends in a text. A date or a number may be spelled another way there. */
function endOf(name: string, text: string): number | undefined {
  const words = wordsOf(text);
  const all = foldedWords(name);
  const wanted = all.length > 1 && ARTICLES.has(all[0]) ? all.slice(1) : all;
  const literal = parseLiteral(name);
  for (let from = 0; from < words.length; from++) {
    if (wanted.length > 0 && wanted.every((word, index) => words[from + index]?.text === word))
      return words[from + wanted.length - 1].end;
    for (const { end } of literal ? words.slice(from, from + MAX_VALUE_WORDS) : []) {
      const written = parseLiteral(text.slice(words[from].start, end));
      if (written && termKey(written) === termKey(literal!)) return end;
    }
  }
  return undefined;
}
