import { termsIn, type DocumentTerm } from '../../graph/document-terms.js';
import { groupBy, unique, uniqueBy } from '../../runtime/collections.js';
import type { SourcedFact } from '../draft.js';
import type { Kinds } from './kinds.js';
import { localKey, mergeKey } from './names.js';
import { shortForms, type Name } from './short-forms.js';

/** What a name means in one document. */
export interface Meaning {
  /** Absent for a thing that has no name outside the document. */
  full?: Name;
  rule: 'defined-term' | 'alias' | 'short-form';
}

/** "the company" and "clause 4" mean something else in each document. */
const DOCUMENT_TERM =
  /^(?:[Tt]his|our) \p{L}+$|^[Tt]he \p{Ll}+$|^(?:the )?(?:[Cc]lause|[Ss]ection|[Ss]chedule|[Aa]nnex|[Aa]ppendix|[Ee]xhibit|[Tt]able|[Ff]igure) (?:\d[\d.]*|[A-Z])$/u;

/** The names that mean something of their own within one document. */
export class DocumentNames {
  private readonly terms = new Map<string, DocumentTerm>();
  private readonly written: Map<string, Name>;
  private readonly short: Map<string, Name>;

  constructor(facts: SourcedFact[], kinds: Kinds, exactOnly: boolean) {
    const names = facts.flatMap(({ subject, subjectType, object, objectType, qualifiers = [] }): Name[] => [
      { label: subject, type: subjectType },
      { label: object, type: objectType },
      ...qualifiers.map(({ object: label, objectType: type }) => ({ label, type })),
    ]);
    const stated = [
      ...(facts[0].source.terms ?? termsIn(unique(facts.map(({ quote }) => quote.text)).join('\n'))),
      ...unique(names.map(({ label }) => label)).flatMap((label) => (/^the /i.test(label) ? termsIn(label) : [])),
    ];
    for (const [key, same] of groupBy(stated, ({ name }) => localKey(name))) {
      const defined = uniqueBy(
        same.filter(({ meaning }) => meaning),
        ({ meaning }) => mergeKey(meaning!),
      );
      // A term with two meanings stays the document's own, and takes neither.
      this.terms.set(key, defined.length === 1 ? defined[0] : { name: same[0].name });
    }
    const typedFirst = names.toSorted((a, b) => Number(!a.type) - Number(!b.type));
    this.written = new Map(
      uniqueBy(typedFirst, ({ label }) => mergeKey(label)).map((name) => [mergeKey(name.label), name]),
    );
    const pairs = new Set(facts.flatMap(({ subject, object }) => [`${subject}\n${object}`, `${object}\n${subject}`]));
    const meanings = [...this.terms.values()].flatMap(({ meaning }) => (meaning ? [this.nameOf(meaning)] : []));
    this.short = exactOnly
      ? new Map()
      : shortForms([...typedFirst, ...meanings], kinds, (a, b) => pairs.has(`${a}\n${b}`));
  }

  /** Undefined for a name that means the same everywhere. */
  meaningOf(label: string): Meaning | undefined {
    const term = this.terms.get(localKey(label));
    // "Supplier" is a defined term, and "supplier" an ordinary word.
    if (term && (/\p{Lu}/u.test(label) || /^th(?:e|is) /.test(label))) {
      const full = term.meaning === undefined ? undefined : this.nameOf(term.meaning);
      return { full, rule: term.isAlias ? 'alias' : 'defined-term' };
    }
    if (DOCUMENT_TERM.test(label)) return { rule: 'defined-term' };
    const full = this.short.get(label);
    return full && { full, rule: 'short-form' };
  }

  private nameOf(label: string): Name {
    return this.written.get(mergeKey(label)) ?? { label };
  }
}
