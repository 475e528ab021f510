import { LRUCache } from 'lru-cache';
import type { Snapshot } from '../../../graph/snapshot.js';
import { isOpenIri } from '../../../graph/terms.js';
import { contentWords, identifierWords, type Word } from '../../../graph/words.js';
import type { LoadedGraph } from '../../../ontology/load-graph.js';
import type { Ontology } from '../../../ontology/ontology.js';
import { PREFIXES, RDFS } from '../../../rdf/vocabulary.js';
import { groupBy, maxBy, unique, upsert } from '../../../runtime/collections.js';
import { lemmasOf } from '../../english/inflection.js';
import { ALIKE, kindsOf, likeness, singularsOf } from '../../english/likeness.js';
import { kinship } from '../../english/kinship.js';
import { dateRoleOf } from '../../period.js';
import type { Span } from '../../question.js';
import { censusOf, kindOf, typesOf, type Census } from '../census.js';

/** Words of a question that name some types, with all their subtypes. */
export interface TypeMention {
  span: Span;
  types: string[];
  likeness: number;
}

interface TypeName {
  type: string;
  name: string[];
}

/** The types whose last word is like some word, and those that are kinds of it. */
interface Nouns {
  alike: (TypeName & { score: number })[];
  under: string[];
}

const EXAMPLES = 24;
const EXAMPLES_PER_SHAPE = 2;
const MAX_EXAMPLES = 200;
const ROLE_WORDS = { start: ['start', 'join', 'become', 'appoint'], end: ['end', 'leave', 'stop'], point: [] };

const schemas = new WeakMap<Snapshot, Promise<Schema>>();

export const schemaOf = (graph: LoadedGraph): Promise<Schema> =>
  upsert(
    schemas,
    graph.snapshot,
    async () => new Schema(graph.snapshot, graph.ontology, await censusOf(graph.snapshot)),
  );

/** The words for what one version holds. */
export class Schema {
  /** Each type in use or above one, with those in use at or under it. */
  private readonly subtypes = new Map<string, string[]>();
  private readonly names = new Map<string, string[][]>();
  /** By their last word. */
  private readonly typeNames: Map<string, TypeName[]>;
  /** The names of predicates that have several words, by their first. */
  private readonly phrases: Map<string, string[][]>;
  private readonly nouns = new LRUCache<string, Nouns>({ max: 1000, memoMethod: (word) => this.nounsFor(word) });
  private readonly vocabulary: Set<string>;
  private readonly sets = new WeakMap<number[], Set<number>>();
  private readonly examples = new WeakMap<number[], number[]>();

  constructor(
    readonly snapshot: Snapshot,
    readonly ontology: Ontology,
    readonly census: Census,
  ) {
    for (const type of census.members.keys())
      for (const wider of this.lineage(type)) upsert(this.subtypes, wider, () => []).push(type);
    const named = [...this.subtypes.keys()].flatMap((type) => {
      // The built-in ontology's aliases are kinds of a type, and a count of ships is no count of vehicles.
      const aliases = ontology.looseAliases || type.startsWith(PREFIXES.general) ? [] : ontology.type(type).aliases;
      return [snapshot.labelOf(type), ...aliases].map((label) => ({ type, name: identifierWords(label) }));
    });
    this.typeNames = groupBy(
      named.filter(({ name }) => name.length > 0),
      ({ name }) => name.at(-1)!,
    );
    this.vocabulary = new Set([...snapshot.links.vocabulary, ...named.flatMap(({ name }) => name)]);
    const iris = unique([...census.uses].flatMap(([iri, { qualifiers }]) => [iri, ...qualifiers.keys()]));
    const labels = iris.flatMap((iri) => this.namesOf(iri).slice(0, 1 + (census.uses.get(iri)?.wordings.length ?? 0)));
    const pairs = labels.flatMap((label) => label.slice(1).map((word, at) => [label[at], word]));
    const phrases = [...labels, ...pairs].filter((label) => contentWords(label).length > 1);
    this.phrases = groupBy(phrases, ([first]) => first);
  }

  /** RDF may describe its own classes and properties, and they are then entities too. */
  isTerm(iri: string): boolean {
    return this.subtypes.has(iri) || this.census.uses.has(iri);
  }

  hasWord(word: string): boolean {
    return [word, ...singularsOf(word)].some((form) => this.vocabulary.has(form));
  }

  /** The words of each name of a predicate or a qualifier, its label first. */
  namesOf(iri: string, isQualifier = false): string[][] {
    return upsert(this.names, `${isQualifier} ${iri}`, () => {
      const { label, aliases, inverseNames } = this.ontology.predicate(iri);
      const roles = isQualifier ? ROLE_WORDS[dateRoleOf(label)] : [];
      // A daughter is a child, and a count of children is no count of daughters.
      const isNarrower = (alias: string): boolean =>
        identifierWords(alias).some(kindsOf(identifierWords(label).at(-1) ?? '')) && !alias.includes(label);
      const others = this.ontology.looseAliases
        ? []
        : [...aliases, ...inverseNames].filter((alias) => !isNarrower(alias));
      const wordings = (!isQualifier && this.census.uses.get(iri)?.wordings) || [];
      // A unit in brackets is no part of what people call it.
      return unique([label, ...wordings, ...others, ...roles]).map((name) =>
        identifierWords(name.replace(/(?<=.) ?\(.*\)$/, '')),
      );
    });
  }

  predicatesSpelledIn(words: Word[]): number[] {
    return words.flatMap(({ text }, from) =>
      (this.phrases.get(text) ?? [])
        .filter((label) => label.every((word, at) => [word, `${word}s`].includes(words[from + at]?.text)))
        .flatMap((label) => label.map((_, at) => from + at)),
    );
  }

  /** The types that a word ends the name of. */
  typesAt(words: Word[], last: number): TypeMention | undefined {
    const word = words[last].text;
    const { alike, under } = this.nouns.memo(word);
    const scored = alike.map(({ type, name, score }) => {
      const isWhole = name
        .slice(0, -1)
        .every((part, at) => likeness(words[last + 1 - name.length + at]?.text ?? '', part) === 1);
      return { type, score, length: isWhole ? name.length : 1, isWhole };
    });
    const best = maxBy(scored, ({ score, length }) => score + length);
    const direct = scored.filter(({ score, length }) => score === best!.score && length === best!.length);
    const declared = direct.filter(({ type, isWhole }) => isWhole && !isOpenIri(type)).map(({ type }) => type);
    // Only a type with no place in a hierarchy is placed by the dictionary.
    const placed = best && best.length > 1 ? [] : under.filter((type) => !best || isOpenIri(type));
    const meant = declared.length > 0 ? declared : [...direct.map(({ type }) => type), ...placed];
    const types = unique(meant.flatMap((type) => this.subtypes.get(type)!));
    const span = { from: last + 1 - (best?.length ?? 1), to: last + 1 };
    return types.length > 0 ? { span, types, likeness: best?.score ?? 0.55 } : undefined;
  }

  private nounsFor(word: string): Nouns {
    const isUnder = kindsOf(word);
    const found: Nouns = { alike: [], under: [] };
    for (const [noun, named] of this.typeNames) {
      // What was "ordered" is in an order, though the verb names no kind of answer.
      const isNoun = word === noun || singularsOf(word).includes(noun) || singularsOf(noun).includes(word);
      const score = isNoun
        ? 1
        : lemmasOf(word, 'noun').length > 0
          ? Math.min(0.8, likeness(word, noun))
          : 0.6 * Number(likeness(word, noun) === 1);
      // A "supplier" is no "supply".
      if (score === 1 || (score >= ALIKE && 0.9 * kinship(word, noun).derived < score))
        found.alike.push(...named.map((one) => ({ ...one, score })));
      else if (isUnder(noun)) found.under.push(...named.map(({ type }) => type));
    }
    // "Mains" are main courses.
    const isShort = ({ name }: TypeName): boolean =>
      name.length === 2 && [word, ...singularsOf(word)].includes(name[0]) && lemmasOf(name[0], 'adj').length > 0;
    if (found.alike.length === 0)
      found.alike.push(
        ...[...this.typeNames.values()]
          .flat()
          .filter(isShort)
          .map(({ type }) => ({ type, name: [word], score: 0.6 })),
      );
    return found;
  }

  /** Some thing has one of these types and one of those. */
  overlap(types: string[], others: string[]): boolean {
    return others.some((type) =>
      this.examplesOf(this.census.membersOf([type])).some((node) => this.hasType(node, types)),
    );
  }

  /** For a list of the census. */
  isAmong(node: number, members: number[]): boolean {
    return upsert(this.sets, members, () => new Set(members)).has(node);
  }

  hasType(node: number, types: string[]): boolean {
    return typesOf(this.snapshot.nodes[node]).some((type) => types.includes(type));
  }

  /** They have a type in common, or with no types, a relation that leads to both. */
  arePeers(some: Iterable<number>, others: readonly number[]): boolean {
    const { links, nodes } = this.snapshot;
    for (const one of some) {
      const types = typesOf(nodes[one]);
      const isPeer = (other: number): boolean =>
        types.length > 0 && typesOf(nodes[other]).length > 0
          ? this.hasType(other, types)
          : links.stepsFrom(one).some((step) => links.stepsFrom(other).includes(step));
      if (others.some(isPeer)) return true;
    }
    return false;
  }

  /** Its subjects could be its objects, as far as the graph shows. */
  isAmongPeers(predicate: string): boolean {
    const [subjects, objects] = this.census.uses.get(predicate)!.ends.map((nodes) => this.examplesOf(nodes));
    const isTyped = [subjects, objects].some(([node]) => typesOf(this.snapshot.nodes[node]).length > 0);
    const arePlain = objects.every(
      (node) =>
        kindOf(this.snapshot.nodes[node]) !== 'thing' ||
        (subjects.length > 3 && this.snapshot.outgoing(node).length === 0),
    );
    return isTyped ? this.arePeers(subjects, objects) : !arePlain;
  }

  /** A few nodes that have between them every relation that all of them have. */
  examplesOf(members: number[]): number[] {
    return upsert(this.examples, members, () => {
      const shapes = [...groupBy(members, (node) => this.snapshot.links.stepsFrom(node)).values()].sort(
        (a, b) => b.length - a.length,
      );
      const spread = Array.from({ length: EXAMPLES }, (_, at) => members[Math.floor((at * members.length) / EXAMPLES)]);
      return unique([...spread, ...shapes.flatMap((alike) => alike.slice(0, EXAMPLES_PER_SHAPE))]).slice(
        0,
        Math.min(members.length, MAX_EXAMPLES),
      );
    });
  }

  /** The ontology's hierarchy, and the one that RDF states among its facts. */
  private lineage(type: string): Set<string> {
    const { snapshot } = this;
    const subClassOf = snapshot.predicateIris.find(`${RDFS}subClassOf`);
    const lineage = new Set([type]);
    for (const one of lineage) {
      for (const wider of this.ontology.lineage(one)) lineage.add(wider);
      const node = snapshot.nodeOf(one);
      for (const at of node === undefined ? [] : snapshot.outgoing(node))
        if (snapshot.predicates[at] === subClassOf) lineage.add(snapshot.entities[snapshot.objects[at]]?.iri ?? one);
    }
    return lineage;
  }
}
