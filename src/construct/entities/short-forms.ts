import { isAcronym } from '../../graph/document-terms.js';
import { foldedWords } from '../../graph/words.js';
import { groupBy, unique, uniqueBy } from '../../runtime/collections.js';
import { everydayKinds } from '../everyday-kinds.js';
import type { Kinds } from './kinds.js';
import { mergeKey, numbersIn, withoutLegalForm } from './names.js';

/** A name as one document uses it. */
export interface Name {
  label: string;
  type?: string;
}

interface Parsed extends Name {
  key: string;
  words: string[];
  kinds: string[];
}

const TITLE = /^(?:(?:Mr|Dr|Prof|Professor|Sir|Dame|President|Senator|General|Captain|Judge|Minister)\.? )+/;
/** Words that say what kind of body it is, and that a second mention drops. */
const DESIGNATOR =
  /^(?:records|university|college|school|fc|f|c|club|bank|airlines|corporation|company|party|studios?|press|magazine)$/;
const PARTICLE = /^(?:de|del|della|di|du|da|dos|la|le|van|von|al|el|bin|ben|st)$/;
/** More namesakes than this in a document, and a short form picks out none of them. */
const MAX_SHARING = 50;

/** For each name of a document that is short for exactly one other, that other. `areLinked` names stand at the two ends of a fact. */
export function shortForms(
  names: Name[],
  kinds: Kinds,
  areLinked: (a: string, b: string) => boolean,
): Map<string, Name> {
  const all = uniqueBy(names, ({ label }) => label)
    .filter(({ label }) => /^(?:the )?[\p{Lu}\d]|^\p{Ll}+ .*\p{Lu}/u.test(label))
    .map((name): Parsed => {
      const words = foldedWords(name.label.replace(/^[Tt]he /, '').replace(TITLE, ''));
      return { ...name, key: mergeKey(name.label), words, kinds: name.type ? everydayKinds(name.type) : [] };
    });
  const byWord = groupBy(
    all.flatMap((name) => unique(name.words).map((word) => ({ word, name }))),
    ({ word }) => word,
  );
  const byInitial = groupBy(all, ({ words }) => words[0]?.[0]);

  const longer = new Map<Parsed, Parsed[]>();
  for (const short of all) {
    const sharing = (byWord.get(short.words.at(-1)!) ?? []).map(({ name }) => name);
    const spelling = /^(?:the )?[\p{Lu}.&]+$/u.test(short.label) ? (byInitial.get(short.words[0]?.[0]) ?? []) : [];
    if (sharing.length > MAX_SHARING) continue;
    const others = (some: Parsed[]): Parsed[] =>
      some.filter((long) => long.key !== short.key && !kinds.conflict(short.type ?? '', long.type ?? ''));
    const article = /^the /i;
    longer.set(short, [
      ...others(sharing).filter((long) => shortens(short, long)),
      ...others(spelling).filter((long) =>
        isAcronym(short.label.replace(article, ''), long.label.replace(article, '')),
      ),
    ]);
  }

  const found = new Map<string, Name>();
  for (const [short, candidates] of longer) {
    // "Wyeth" is short for "N. C. Wyeth" and for "Newell Convers Wyeth", which are one.
    const fullest = uniqueBy(
      candidates.filter((one) => !candidates.some((other) => longer.get(one)?.includes(other))),
      ({ key }) => key,
    );
    if (
      fullest.length === 1 &&
      !areLinked(short.label, fullest[0].label) &&
      numbersIn(short.label) === numbersIn(fullest[0].label)
    )
      found.set(short.label, fullest[0]);
  }
  return found;
}

function shortens(short: Parsed, long: Parsed): boolean {
  if (mergeKey(withoutLegalForm(long.label)) === short.key) return true;
  const isAccented = ({ label }: Parsed): boolean => /\p{M}/u.test(label.normalize('NFD'));
  if (String(short.words) === String(long.words) && isAccented(long) && !isAccented(short)) return true;
  const bothAre = (kind: string): boolean => long.kinds[0] === kind && (!short.type || short.kinds[0] === kind);
  if (bothAre('person')) return isPartOfName(short, long);
  if (
    !long.kinds.includes('organisation') ||
    !short.kinds.includes('organisation') ||
    short.kinds.length > long.kinds.length
  )
    return false;
  const full = foldedWords(withoutLegalForm(long.label).replace(/^[Tt]he /, ''));
  const [part, rest] = [String(short.words), full.slice(short.words.length)];
  if (rest.length === 0) return false;
  // "the Royals" and "the Supreme Court", but not "Leeds" for the University of Leeds.
  if (String(full.slice(rest.length)) === part) return !full.includes('of') && /\s|s$/.test(short.label);
  return (
    String(full.slice(0, -rest.length)) === part && (rest[0] === 'of' || rest.every((word) => DESIGNATOR.test(word)))
  );
}

/** A surname, a first name, or the name without its title or middle names. A place after "of" is none of these. */
function isPartOfName(short: Parsed, long: Parsed): boolean {
  const [part, whole] = [short.words, long.words.filter((word) => !/^(?:[js]r|[ivx]{2,})$/.test(word))];
  if (String(part) === String(whole)) return TITLE.test(short.label) && !TITLE.test(long.label);
  if (/\b(?:of|and|family)\b|['’]s\b/.test(long.label) || part.length > whole.length) return false;
  if (part.length === 1) return whole.length > 1 && [whole[0], whole.at(-1)].includes(part[0]);
  if (whole.slice(-part.length).join() === part.join()) return part.length === 2 && PARTICLE.test(part[0]);
  const [first, ...middle] = part.slice(0, -1);
  const spells = (word: string, full: string): boolean => word === full || word === full[0];
  return (
    part.at(-1) === whole.at(-1) &&
    part.join('').length < whole.join('').length &&
    spells(first, whole[0]) &&
    middle.every((word) => whole.slice(1).some((full) => spells(word, full)))
  );
}
