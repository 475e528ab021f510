// OAK+MEND as its paper has it (Loconte, Hospedales and Cornelio, arXiv 2605.29168), from the product's parts.
import type { Statement } from '../../../src/graph/extraction.js';
import { parseLiteral } from '../../../src/graph/literal.js';
import type { Literal } from '../../../src/graph/terms.js';
import type { Ask } from '../../../src/inference/chat.js';
import type { Embed } from '../../../src/inference/onnx.js';
import { dot } from '../../../src/inference/vectors.js';
import { checkQualifier, checkTriple } from '../../../src/ontology/check.js';
import type { Ontology, Predicate, Type } from '../../../src/ontology/ontology.js';
import { unique, uniqueBy, upsert } from '../../../src/runtime/collections.js';
import { percent } from '../../operations.js';
import { mendAll } from './mend.js';
import { Nearest } from './nearest.js';
import { choose } from './prompts.js';

export interface Thing {
  label: string;
  types: string[];
}

export interface PaperTriple {
  text: string;
  label: string;
  subject: Thing;
  predicate: string;
  object: Thing | Literal;
  qualifiers: { label: string; predicate: string; object: Thing | Literal }[];
}

export interface Indexes {
  types: Nearest<Type>;
  predicates: Nearest<Predicate>;
  qualifiers: Nearest<Predicate>;
}

const NEAR = 0.9;
const NEIGHBOURS = 16;

/** Aligns, deduplicates and mends what was extracted. */
export async function paperGraph(
  passages: { text: string; statements: Statement[] }[],
  ontology: Ontology,
  embed: Embed,
  ask: Ask,
): Promise<PaperTriple[]> {
  const usedAs = (not: string): Predicate[] => [...ontology.predicates.values()].filter((one) => one.usedAs !== not);
  const indexes: Indexes = {
    types: await Nearest.of([...ontology.types.values()], embed),
    predicates: await Nearest.of(usedAs('qualifier'), embed),
    qualifiers: await Nearest.of(usedAs('predicate'), embed),
  };
  const mapped = new Map<string, Promise<string>>();
  const align = (kind: 'types' | 'predicates', label: string, text: string, use: string): Promise<string> =>
    upsert(mapped, `${kind} ${label}`, async () => {
      const shortlist = await indexes[kind].shortlist(label);
      const options = shortlist.map(({ iri, label: name }): [string, string] => [name, iri]);
      const chosen =
        options.length > 1
          ? await choose(text, `Which of these does "${label}" mean in ${use}?`, options, ask)
          : undefined;
      return chosen ?? shortlist[0].iri;
    });

  const things = new Map<string, Thing & { text: string }>();
  async function thing(label: string, type: string | undefined, text: string): Promise<Thing> {
    const found = upsert(things, label, () => ({ label, types: [], text }));
    if (type) found.types = unique([...found.types, await align('types', type, text, `(${label} is a ${type})`)]);
    return found;
  }
  const triples: PaperTriple[] = [];
  for (const { text, statements } of passages) {
    for (const fact of uniqueBy(statements, (one) => JSON.stringify(one))) {
      const qualifiers: PaperTriple['qualifiers'] = [];
      for (const { predicate: label, object, objectType } of fact.qualifiers ?? []) {
        const [{ iri }] = await indexes.qualifiers.shortlist(label);
        qualifiers.push({
          label,
          predicate: iri,
          object: parseLiteral(object) ?? (await thing(object, objectType, text)),
        });
      }
      triples.push({
        ...{ text, label: fact.predicate, qualifiers },
        subject: await thing(fact.subject, fact.subjectType, text),
        predicate: await align(
          'predicates',
          fact.predicate,
          text,
          `(${fact.subject} | ${fact.predicate} | ${fact.object})`,
        ),
        object: parseLiteral(fact.object) ?? (await thing(fact.object, fact.objectType, text)),
      });
    }
  }

  const same = await duplicates([...things.values()], embed, ask);
  for (const triple of triples) {
    triple.subject = same.get(triple.subject) ?? triple.subject;
    for (const holder of [triple, ...triple.qualifiers]) holder.object = same.get(holder.object) ?? holder.object;
  }
  await mendAll(triples, ontology, indexes, ask);
  return triples;
}

/** A graph this small is about one of the paper's clusters. */
async function duplicates(things: (Thing & { text: string })[], embed: Embed, ask: Ask): Promise<Map<object, Thing>> {
  const vectors = await embed(things.map(({ label }) => label));
  const same = new Map<object, Thing>();
  for (const [at, one] of things.entries()) {
    const near = things
      .filter((other, place) => place < at && !same.has(other) && dot(vectors[at], vectors[place]) > NEAR)
      .slice(0, NEIGHBOURS);
    if (near.length === 0) continue;
    const options: [string, Thing | undefined][] = [
      ...near.map((other): [string, Thing] => [other.label, other]),
      ['none', undefined],
    ];
    const kept = await choose(one.text, `Which of these is the same thing as "${one.label}"?`, options, ask);
    if (!kept) continue;
    kept.types = unique([...kept.types, ...one.types]);
    same.set(one, kept);
  }
  return same;
}

export function validityOf(triples: PaperTriple[], ontology: Ontology): { valid: string; validQualifiers: string } {
  const qualifiers = triples.flatMap(({ predicate, qualifiers }) =>
    qualifiers.map((one) => checkQualifier(one, predicate, ontology)),
  );
  return {
    valid: percent(triples.filter((triple) => checkTriple(triple, ontology).length === 0).length, triples.length),
    validQualifiers: percent(qualifiers.filter((violations) => violations.length === 0).length, qualifiers.length),
  };
}
