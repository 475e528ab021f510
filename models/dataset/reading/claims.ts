import { ownWords } from '../../../src/inference/reader-inputs.js';
import { contextOf, type Evidence } from '../../../src/graph/evidence.js';
import type { Statement } from '../../../src/graph/extraction.js';
import { groupBy } from '../../../src/runtime/collections.js';
import type { Random } from '../random.js';
import { readRecords } from '../shared-data.js';
import type { Case } from './cases.js';
import { turned } from './facts.js';
import type { Kinds } from './kinds.js';
import { blocksOf, fieldsOf } from './label-files.js';
import type { Terms } from './terms.js';

/** A fact, and whether a text supports it. */
export interface Claim {
  set: string;
  /** Claims about one text stay in one split. */
  document: string;
  fact: Statement;
  evidence: Evidence;
  holds: boolean;
}

export interface Article {
  title: string;
  text: string;
  sentences: string[];
}

export const readArticles = (): Map<string, Article> =>
  new Map(
    readRecords<{ paragraphs: Article[] }>('build/multihop/hotpotqa.jsonl.gz').flatMap(({ paragraphs }) =>
      paragraphs.map((article) => [article.title, article]),
    ),
  );

/** Lines `+ subject | relation | object | qualifier: value` under a text, or under `title #sentence` of HotpotQA. */
export function labelledClaims(set: string, articles: Map<string, Article>): Claim[] {
  return blocksOf(set).flatMap(({ head, lines }) => {
    const [, title, index] = /^(.*) #(\d+)$/.exec(head) ?? [];
    const sentences = articles.get(title)?.sentences.map((sentence) => sentence.trim());
    const text = sentences?.[Number(index)] ?? head;
    const earlier = sentences ? [title, ...sentences.slice(0, Number(index))] : [];
    return lines.flatMap((line): Claim[] => {
      const [subject, predicate, object, ...rest] = fieldsOf(line.slice(1));
      if (!object) return [];
      const qualifiers = rest.map((field) => {
        const [name, ...value] = field.split(':');
        return { predicate: name, object: value.join(':').trim() };
      });
      const fact = { subject, predicate, object, qualifiers };
      const evidence = { text, context: contextOf(fact, text, earlier) };
      return [{ set, document: title ?? head, fact, evidence, holds: line.startsWith('+') }];
    });
  });
}

/** Properties that hold both ways, or that another may imply. Turning or planting one makes no sure falsehood. */
const SYMMETRIC =
  /^P(?:26|47|190|451|460|461|530|1327|1889|2652|2789|3373|1038|197|1560|129|1545|1448|1449|742|1477|31|138)$/;
const GENERIC =
  /^P(?:17|27|31|106|131|150|170|276|279|361|495|527|706|710|1344|463|585|580|571|577|551|937|800|127|108|159|1416|749|1830)$/;

function labelOf(terms: Terms, one: Case): string | undefined {
  const term = terms.values[terms.predicate(one, one.gold[0]?.id) ?? -1];
  return term && !term.held ? term.label : undefined;
}

/** A qualifier holds in the extractor's words and under its property's label, and not under another's. */
export function claimsFromQualifiers(cases: Case[], terms: Terms, random: Random): Claim[] {
  const qualifiers = cases.filter(({ about }) => about);
  const byType = groupBy(
    qualifiers.filter((one) => labelOf(terms, one)),
    ({ fact }) => fact.objectType,
  );
  return qualifiers.flatMap((one) => {
    const claim = (predicate: string | undefined, holds: boolean): Claim[] => {
      const fact = { ...one.about!, qualifiers: [{ predicate: predicate!, object: one.fact.object }] };
      return predicate ? [{ set: one.set, document: one.evidence.text, fact, evidence: one.evidence, holds }] : [];
    };
    const rivals = [random.pick(byType.get(one.fact.objectType) ?? qualifiers), random.pick(qualifiers)];
    return [
      ...claim(random.pick(one.forward), true),
      ...claim(labelOf(terms, one), true),
      ...rivals.flatMap((other) =>
        labelOf(terms, other) === labelOf(terms, one) || other.gold[0]?.id === 'P585'
          ? []
          : claim(labelOf(terms, other), false),
      ),
    ];
  });
}

/** Claims in an ontology's words: a case's own predicate holds, and neither its reverse nor a rival does. */
export function claimsFromCases(cases: Case[], terms: Terms, kinds: Kinds, random: Random): Claim[] {
  const usable = cases.filter(({ set }) => ['recorded', 'written', 'fields'].includes(set));
  const broad = (type = ''): string => kinds.broader(type).at(-1) ?? type;
  const endsOf = ({ fact, gold, ontology }: Case): string => {
    const ends = [fact.subjectType, fact.objectType].map(broad);
    return `${ontology} ${gold[0].reversed ? ends.reverse() : ends}`;
  };
  const rivals = groupBy(
    usable.filter((one) => labelOf(terms, one) && !GENERIC.test(one.gold[0].id)),
    endsOf,
  );
  return usable.flatMap((one) => {
    const claims: Claim[] = [];
    const add = (chance: number, fact: Statement, holds: boolean, evidence = one.evidence): void => {
      if (random.chance(chance)) claims.push({ set: one.set, document: one.evidence.text, fact, evidence, holds });
    };
    const [gold] = one.gold;
    const stated = { ...one.fact, predicate: random.pick(one.forward) };
    const isDirected = gold && !one.gold.some(({ id }) => SYMMETRIC.test(id));
    add(1, stated, !one.isFalse);
    add(isDirected ? 0.3 : 0, turned(stated), false);
    if (one.backward.length > 0) {
      const predicate = random.pick(one.backward);
      add(0.6, { ...turned(stated), predicate }, true);
      add(isDirected ? 0.4 : 0, { ...stated, predicate }, false);
    }

    const label = labelOf(terms, one);
    if (!label) return claims;
    const mapped = { ...(gold.reversed ? turned(stated) : stated), predicate: label };
    const others = (rivals.get(endsOf(one)) ?? []).filter((other) =>
      one.gold.every(({ id }) => id !== other.gold[0].id),
    );
    for (const [chance, evidence] of [[1, one.evidence] as const, [0.2, ownWords(stated)] as const]) {
      add(chance, mapped, true, evidence);
      add(isDirected ? 0.45 * chance : 0, turned(mapped), false, evidence);
      // The predicates of a small ontology were written to be confused, and never mean the same.
      for (const other of others.length === 0
        ? []
        : Array.from({ length: one.set === 'fields' ? 2 : 1 }, () => random.pick(others)))
        add(chance, { ...mapped, predicate: labelOf(terms, other)! }, false, evidence);
    }
    return claims;
  });
}
