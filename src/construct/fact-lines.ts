import { cleanLabel, MAX_LABEL_LENGTH, type RawFact } from '../graph/extraction.js';

export type StatedFact = Omit<RawFact, 'quote'>;

export const NO_FACTS = 'none';

/** A fact a line costs under half the tokens of JSON. A small model, reading one sentence, must be stopped from looping. */
export const factGrammar = (small: boolean): string => `
root ::= "${NO_FACTS}" | fact ("\\n" fact)${small ? '{0,7}' : '*'}
fact ::= thing " | " [a-z] [a-z '-]{1,40} " | " thing (" {" word ": " thing "}"){0,3}
thing ::= [^\\n\\[\\]{}| ] [^\\n\\[\\]{}|]{0,80} " [" word "]"
word ::= [a-z] [a-z -]{1,30}`;

/** Reads `Subject [type] | relation | Object [type] {qualifier: value [type]}`. Other lines are passed over. */
export function parseFactLines(reply: string): StatedFact[] {
  return reply.split('\n').flatMap((line) => {
    const plain = line.replace(/^\s*(?:[-*•]|\d+[.)](?= ))?\s*[`|]?|[`|]?\s*$|\*\*/g, '');
    const parts = plain.replace(/\{[^{}]*\}/g, '').split('|');
    if (parts.length !== 3 || line.length > MAX_LABEL_LENGTH) return [];
    const [[subject, subjectType], [predicate], [object, objectType]] = parts.map(typed);
    const qualifiers = [...plain.matchAll(/(?:\{|;)([^{}:;]+):([^{};]+)(?=[;}])/g)].map(([, name, value]) => {
      const [object, objectType] = typed(value);
      return { predicate: cleanLabel(name), object, objectType };
    });
    const isWhole = [subject, predicate, object].every((label) => /[^\s:-]/.test(label));
    const given = qualifiers.filter((qualifier) => qualifier.predicate && qualifier.object);
    return isWhole ? [{ subject, subjectType, predicate, object, objectType, qualifiers: given }] : [];
  });
}

function typed(part: string): [label: string, type?: string] {
  const [, label, type] = /^(.*?)\s*(?:\[([^[\]]*)\])?$/.exec(cleanLabel(part))!;
  return [label, type?.trim() || undefined];
}
