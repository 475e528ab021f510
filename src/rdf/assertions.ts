import type { Quad, Term as RdfTerm } from 'n3';
import { cleanLabel, type Assertion } from '../graph/extraction.js';
import { termKey, type Literal, type Qualifier, type Term } from '../graph/terms.js';
import { groupBy, upsert } from '../runtime/collections.js';
import { quoted } from '../runtime/user-error.js';
import { isLiteral, literalOf } from './terms.js';
import { IRI, isStorable, RDF, roleOf, VG } from './vocabulary.js';

const REIFIES = `${RDF}reifies`;
const RANK = 'http://wikiba.se/ontology#rank';

type Triple = Pick<Quad, 'subject' | 'predicate' | 'object'>;

const isTriple = (term: RdfTerm): boolean => (term.termType as string) === 'Quad';
const keyOf = ({ subject, predicate, object }: Triple): string => `${subject.id} ${predicate.id} ${object.id}`;
const say = ({ subject, predicate, object }: Triple): string =>
  quoted(`${subject.value} ${predicate.value} ${object.value}`);

/**
 * What quads assert. An RDF 1.2 annotation and a statement node in Wikidata's manner each become one assertion with
 * qualifiers, which takes the place of the plain triple. `leaveOut` hears of all that cannot be kept.
 */
export function assertionsOf(quads: Quad[], leaveOut: (message: string) => void): Assertion[] {
  const blanks = new Map<string, string>();
  const termOf = (term: RdfTerm): Term =>
    isLiteral(term)
      ? literalOf(term)
      : term.termType === 'BlankNode'
        ? upsert(blanks, term.value, () => `_:${blanks.size}`)
        : term.value;
  const roles = new Map<string, ReturnType<typeof roleOf> | null>();
  const roleIn = ({ predicate }: Quad): ReturnType<typeof roleOf> | null =>
    upsert(roles, predicate.id, () => roleOf(predicate.id) ?? null);
  const assertionOf = ({ subject, predicate, object }: Triple, { graph }: Quad): Assertion => ({
    subject: termOf(subject) as string,
    predicate: predicate.value,
    object: termOf(object),
    graph: graph.id ? (termOf(graph) as string) : undefined,
  });

  const kept = quads.filter((quad) => {
    const fault = faultOf(quad);
    if (fault) leaveOut(`The statement ${say(quad)} was left out: ${fault}.`);
    return !fault;
  });
  const anchors = kept.filter((quad) => isTriple(quad.object) || roleIn(quad)?.role === 'p');
  if (anchors.length === 0) return kept.map((quad) => assertionOf(quad, quad));

  const about = groupBy(kept, ({ subject }) => subject.id);
  const plain = groupBy(kept, keyOf);
  const used = new Set<Quad>();
  const use = (quad: Quad): Quad => (used.add(quad), quad);
  const having = (node: RdfTerm, predicate: string): Quad[] =>
    (about.get(node.id) ?? []).filter((quad) => quad.predicate.id === predicate);

  function annotated(anchor: Quad): Assertion | undefined {
    const triple = anchor.object as unknown as Triple;
    const notes = about
      .get(anchor.subject.id)!
      .map(use)
      .filter(({ object }) => !isTriple(object));
    if (!plain.get(keyOf(triple))?.map(use))
      return void leaveOut(`The file speaks of ${say(triple)} and does not assert it, so that was left out.`);
    return {
      ...assertionOf(triple, anchor),
      qualifiers: notes.map(({ predicate, object }) => ({ predicate: predicate.value, object: termOf(object) })),
    };
  }

  function stated(anchor: Quad): Assertion | undefined {
    const { predicate } = roleIn(anchor)!;
    const parts = about.get(anchor.object.id) ?? [];
    const value = parts.find((quad) => roleIn(quad)?.role === 'ps' && roleIn(quad)!.predicate === predicate);
    if (!value || having(anchor.object, RANK).some(({ object }) => object.value.endsWith('DeprecatedRank')))
      return undefined;
    const triple = {
      subject: anchor.subject,
      predicate: { id: predicate, value: predicate } as Triple['predicate'],
      object: value.object,
    };
    [anchor, value, ...(plain.get(keyOf(triple)) ?? [])].forEach(use);
    const detailed = (quad: Quad): Qualifier => {
      const [{ role, predicate }, object] = [roleIn(quad)!, termOf(quad.object)];
      const isItsLink = (one: Quad): boolean =>
        !used.has(one) &&
        roleIn(one)?.role === `${role}v` &&
        roleIn(one)!.predicate === predicate &&
        having(one.object, `${RDF}value`).some((own) => termKey(termOf(own.object)) === termKey(object));
      const link = typeof object === 'string' ? undefined : parts.find(isItsLink);
      if (!link) return { predicate, object };
      [link, ...about.get(link.object.id)!].forEach(use);
      const [unit, label] = ['unit', 'written'].map(
        (name) => having(link.object, VG + name).map((one) => cleanLabel(one.object.value))[0],
      );
      return { predicate, object: { ...(object as Literal), ...(label && { label }), ...(unit && { unit }) } };
    };
    const wordings = ['wording', 'inverseWording'].flatMap((name, at) =>
      having(anchor.object, VG + name).map((quad) => ({
        label: cleanLabel(use(quad).object.value),
        reversed: at === 1,
      })),
    );
    const qualifiers = parts
      .filter((quad) => roleIn(quad)?.role === 'pq')
      .map(use)
      .map(detailed);
    return { ...assertionOf(triple, anchor), object: detailed(value).object, qualifiers, wordings };
  }

  const qualified = new Map(
    anchors.map((anchor) => [anchor, isTriple(anchor.object) ? annotated(anchor) : stated(anchor)]),
  );
  return kept.flatMap((quad) => qualified.get(quad) ?? (used.has(quad) ? [] : assertionOf(quad, quad)));
}

function faultOf({ subject, predicate, object }: Quad): string | undefined {
  if (isTriple(subject) || (isTriple(object) && predicate.id !== REIFIES))
    return 'a triple within a triple is read only as an annotation';
  if (isLiteral(object) && !isStorable(object.id))
    return 'its value holds a NUL or half a character, which cannot be stored';
  const isBad = (term: RdfTerm): boolean =>
    term.termType === 'NamedNode' && !(IRI.test(term.id) && isStorable(term.id));
  return isBad(subject) || isBad(predicate) || isBad(isLiteral(object) ? object.datatype : object)
    ? 'one of its IRIs is not valid'
    : undefined;
}
