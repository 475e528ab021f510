import { uniqueBy } from '../runtime/collections.js';
import type { Passage } from './extraction.js';
import { LEGAL_FORM, PROPER_NAME } from './proper-names.js';
import { contentWords, foldedWords, isFunctionWord } from './words.js';

/** A name that a document gives a meaning of its own. */
export interface DocumentTerm {
  name: string;
  /** The full name that it stands for. Absent for a thing that has no other name, such as "this Agreement". */
  meaning?: string;
  /** The name is the thing's own, and holds in other documents too. */
  isAlias?: boolean;
}

const pattern = (source: string): RegExp => new RegExp(source, 'gu');

const QUOTED = String.raw`["“'‘]\**(\p{Lu}[^"“”'‘’*]{1,60})\**["”'’]`;
const ROLE =
  '(?:(?:Service |Data )?(?:Supplier|Customer|Buyer|Seller|Purchaser|Vendor|Tenant|Landlord|Lessor|Lessee|Licensor|Licensee|Employer|Employee|' +
  'Contractor|Consultant|Client|Company|Borrower|Lender|Provider|Processor|Controller|Distributor|Guarantor|Insurer|Insured|Agent|Owner|Recipient|Claimant|Defendant|Plaintiff))';
const IS_ROLE = new RegExp(`^${ROLE}$`);

const IN_BRACKETS = pattern(
  String.raw`\((?:[^()"“]{0,40}[ ,])?(?:${QUOTED}|(?<=\b(?:the|hereinafter) )(${ROLE}))[^()]{0,60}\)`,
);
const MEANS = pattern(
  String.raw`(?:${QUOTED}|\b(${ROLE})) (?:shall mean|means|refers to)(?: (${PROPER_NAME})(?=[.;]?$|[.;,]\s| \())?`,
);
const HEADER = pattern(
  String.raw`(?<=^|\n|[.;] )\**(?:The )?(${ROLE})(?:\**:\**| is) (${PROPER_NAME})(?=$|[\n.;,]|(?<=\.) )`,
);
const THIS = pattern(String.raw`\b[Tt]his (\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+){0,4})`);
const THE_ROLE = pattern(
  String.raw`\b[Tt]he (${ROLE}|Agreement|Contract|Lease|Parties|Goods|Services|Premises|Policy)\b(?! \p{Lu})`,
);
const ABBREVIATED = pattern(
  String.raw`(?<![\p{L}'’&–-])((?:[\p{L}'’&–-]+ ){1,9})\((\p{Lu}[\p{L}.&]{0,8}\p{Lu}\.?)[),;]`,
);
const ALSO_KNOWN = pattern(
  String.raw`(?<=^|[.;\n] ?)(?:The )?(${PROPER_NAME})(?:,| \(|, who is| is) ?(?:also|better|commonly) (?:known as|called) (?:the )?["“]?(${PROPER_NAME})`,
);

/** The terms that a document's title and passages define. */
export function termsOfDocument(passages: Passage[]): DocumentTerm[] {
  const [{ headings, sentences }] = passages;
  const terms = [...termsOfTitle(headings[0] ?? sentences[0].text), ...passages.flatMap(({ text }) => termsIn(text))];
  return uniqueBy(terms, (term) => JSON.stringify(term));
}

/** The terms that a text defines. */
export function termsIn(text: string): DocumentTerm[] {
  const all = <Term>(form: RegExp, termOf: (match: RegExpExecArray) => Term): Term[] =>
    [...text.matchAll(form)].map(termOf);
  return [
    ...all(IN_BRACKETS, ({ 1: inQuotes, 2: role, index }) =>
      defined(inQuotes ?? role, text.slice(Math.max(0, index - 300), index)),
    ),
    ...all(MEANS, ([, inQuotes, role, meaning]) => ({ name: inQuotes ?? role, meaning: tidy(meaning) })),
    ...all(HEADER, ([, name, meaning]) => ({ name, meaning: tidy(meaning) })),
    ...[THIS, THE_ROLE].flatMap((form) => all(form, ([, name]) => ({ name }))),
    ...all(THIS, ([, name]) => termsOfTitle(name)).flat(),
    ...all(ABBREVIATED, ([, before, name]) => ({ name, meaning: spelledOut(name, before), isAlias: true })).filter(
      ({ meaning }) => meaning,
    ),
    ...all(ALSO_KNOWN, ([, meaning, name]) => ({ name: tidy(name)!, meaning, isAlias: true })),
  ];
}

/** A document titled "Supply Agreement" is its own "Agreement", and another document of that title is another. */
function termsOfTitle(title: string): DocumentTerm[] {
  const [, kind] =
    /^[^.:;]{1,60} (Agreement|Contract|Lease|Policy|Deed|Order)(?: (?:No\.? ?|#)?[\w/-]*\d[\w/-]*)?$/i.exec(title) ??
    [];
  return kind ? [{ name: kind, meaning: title }, ...(/\d/.test(title) ? [] : [{ name: title }])] : [];
}

const ENDS_IN_FORM = new RegExp(`\\b${LEGAL_FORM}\\.$`);

/** A sentence's full stop is no part of a name. */
const tidy = (name?: string): string | undefined => (name && !ENDS_IN_FORM.test(name) ? name.replace(/\.$/, '') : name);

const DESCRIPTION =
  /,? \(?(?:an?|of(?= \d)|whose|with|having|registered|incorporated|located|residing|based|company (?:no|number))\b(?<=,.*|of|\(.*)[^]*/;
const LAST_NAME = new RegExp(`(?:^|(\\S+) )(${PROPER_NAME})[,\\s]*$`, 'u');

/** `Orvane Ltd, a company of Leeds (the "Supplier")` names the Supplier. `goods from Orvane (the "Goods")` does not name the Goods. */
function defined(name: string, before: string): DocumentTerm {
  const clause = before.split(/["”'’]\)|\bbetween\b|[;\n]|(?<=\p{Ll}{4})\. /u).at(-1)!;
  const [, lead = '', found] =
    LAST_NAME.exec(
      clause
        .replaceAll('*', '')
        .replace(/^[\s,:]+/, '')
        .replace(DESCRIPTION, ''),
    ) ?? [];
  const meaning = found?.replace(/^(?:This|The|Between|And) /, '');
  if (!meaning || meaning === name || /^\d/.test(meaning)) return { name };
  const isShortForm =
    foldedWords(name).every((word) => foldedWords(meaning).includes(word)) || isAcronym(name, meaning);
  const standsAlone = /^(?:|and|\(?\w[.)]|.*:)$/i.test(lead);
  return isShortForm || standsAlone || (IS_ROLE.test(name) && !/^(?:of|in|at)$/.test(lead))
    ? { name, meaning }
    : { name };
}

/** True if the capitals of a short name are the initials of a long one, with or without its small words. */
export function isAcronym(short: string, long: string): boolean {
  const letters = short.replace(/\./g, '');
  if (!/^\p{Lu}[\p{L}&]*\p{Lu}$/u.test(letters)) return false;
  const words = foldedWords(long);
  const initials = (some: string[]): string => some.map((word) => word[0]).join('');
  return [words, contentWords(words)].some((some) => initials(some) === letters.toLowerCase().replace('&', ''));
}

function spelledOut(acronym: string, before: string): string | undefined {
  const words = before.trim().split(' ');
  const tails = words.map((_, at) => words.slice(-at - 1));
  return tails.find((tail) => !isFunctionWord(tail[0].toLowerCase()) && isAcronym(acronym, tail.join(' ')))?.join(' ');
}
