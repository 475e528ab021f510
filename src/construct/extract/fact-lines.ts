import { cleanLabel, MAX_LABEL_LENGTH, type Statement } from '../../graph/extraction.js';

export const NO_FACTS = 'none';

/** A fact a line costs under half the tokens of JSON. A small model, reading one sentence, must be stopped from looping. */
export const factGrammar = (small: boolean): string => `
root ::= "${NO_FACTS}" | fact ("\\n" fact)${small ? '{0,7}' : '*'}
fact ::= thing " | " [a-z] [a-z '-]{1,40} " | " thing (" {" word ": " thing "}"){0,3}
thing ::= [^\\n\\[\\]{}| ] [^\\n\\[\\]{}|]{0,80} " [" word "]"
word ::= [a-z] [a-z -]{1,30}`;

const TABLE_HEAD = /^[\s|:-]*$|^\W*subject\b.*\|\W*(?:relation|predicate)\W*\|\W*object\b/i;

/**
 * Reads `Subject [type] | relation | Object [type] {qualifier: value [type]}`. Lines with no bar are passed over.
 * A line with too few or too many parts gives a statement with no object.
 */
export function parseFactLines(reply: string): Statement[] {
  return reply.split('\n').flatMap((line) => {
    if (!line.includes('|') || TABLE_HEAD.test(line)) return [];
    const plain = line.slice(0, MAX_LABEL_LENGTH).replace(/^\s*(?:[-*•]|\d+[.)](?= ))?\s*[`|]?|[`|]?\s*$|\*\*/g, '');
    const parts = plain.replace(/\{[^{}]*\}/g, '').split('|');
    const [[subject, subjectType], [predicate] = [''], [object, objectType] = ['']] = parts.map(typed);
    if (parts.length !== 3 || line.length > MAX_LABEL_LENGTH) return [{ subject, predicate, object: '' }];
    const qualifiers = [...plain.matchAll(/(?:\{|;)([^{}:;]+):([^{};]+)(?=[;}])/g)].map(([, name, value]) => {
      const [object, objectType] = typed(value);
      return { predicate: cleanLabel(name), object, objectType };
    });
    const given = qualifiers.filter((qualifier) => qualifier.predicate && qualifier.object);
    return [{ subject, subjectType, predicate, object, objectType, qualifiers: given }];
  });
}

function typed(part: string): [label: string, type?: string] {
  const [, label, type] = /^(.*?)\s*(?:\[([^[\]]*)\])?$/.exec(cleanLabel(part))!;
  return [label.replace(/^["“]([^"“”]+)["”]$/, '$1'), type?.trim() || undefined];
}
