import type { Violation } from '../../../src/graph/correction.js';
import type { Ask } from '../../../src/inference/chat.js';
import { checkQualifier, checkTriple } from '../../../src/ontology/check.js';
import type { Ontology } from '../../../src/ontology/ontology.js';
import type { Indexes, PaperTriple, Thing } from './procedure.js';
import { choose } from './prompts.js';

type Option = [text: string, apply: () => unknown];

const PASSES = 2;
const PREDICATES = 10;
const TYPES = 5;

/** One call for each violation, in two passes at most: the triples, and then the qualifiers. */
export async function mendAll(triples: PaperTriple[], ontology: Ontology, indexes: Indexes, ask: Ask): Promise<void> {
  async function decide(triple: PaperTriple, violations: Violation[], options: Option[]): Promise<void> {
    const fact = `(${triple.subject.label} | ${ontology.labelOf(triple.predicate)} | ${triple.object.label})`;
    const question = `The fact ${fact} breaks a rule. ${violations[0].message} Which repair does the text support?`;
    await choose(triple.text, question, [...options, ['do nothing', () => {}]], ask).then((apply) => apply?.());
  }
  async function typings(term: object, allowed: string[]): Promise<Option[]> {
    const thing = term as Thing;
    if (!('types' in term) || ontology.admits(allowed, thing.types)) return [];
    const ranked = await indexes.types.all(thing.types[0] ? ontology.labelOf(thing.types[0]) : thing.label);
    return ranked
      .filter(({ iri }) => allowed.includes(iri))
      .slice(0, TYPES)
      .map(({ iri, label }) => [`${thing.label} is a ${label}`, () => thing.types.push(iri)]);
  }
  async function replacements(
    kind: 'predicates' | 'qualifiers',
    holder: { label: string; predicate: string },
    isValid: (iri: string) => boolean,
  ): Promise<Option[]> {
    const valid = (await indexes[kind].all(holder.label)).filter(({ iri }) => isValid(iri));
    return valid.slice(0, PREDICATES).map(({ iri, label }) => [`use ${label}`, () => (holder.predicate = iri)]);
  }

  for (let pass = 0; pass < PASSES; pass++) {
    for (const triple of triples) {
      const violations = checkTriple(triple, ontology);
      if (violations.length === 0) continue;
      const swapped = 'types' in triple.object ? { subject: triple.object, object: triple.subject } : undefined;
      if (swapped && checkTriple({ ...triple, ...swapped }, ontology).length === 0) {
        Object.assign(triple, swapped);
        continue;
      }
      const { domain, range } = ontology.predicate(triple.predicate);
      await decide(triple, violations, [
        ...(await replacements(
          'predicates',
          triple,
          (predicate) => checkTriple({ ...triple, predicate }, ontology).length === 0,
        )),
        ...(await typings(triple.subject, domain)),
        ...(await typings(triple.object, range)),
      ]);
    }
  }
  for (let pass = 0; pass < PASSES; pass++) {
    for (const triple of triples) {
      for (const qualifier of triple.qualifiers) {
        const check = (predicate: string): Violation[] =>
          checkQualifier({ ...qualifier, predicate }, triple.predicate, ontology);
        if (check(qualifier.predicate).length === 0) continue;
        await decide(triple, check(qualifier.predicate), [
          ...(await replacements('qualifiers', qualifier, (predicate) => check(predicate).length === 0)),
          ...(await typings(qualifier.object, ontology.predicate(qualifier.predicate).range)),
        ]);
      }
    }
  }
}
