import { irisIn } from '../../construct/assemble.js';
import { copyOfEntity, copyOfTriple } from '../../construct/corrections.js';
import type { KnownTriple } from '../../construct/draft.js';
import { valueOf } from '../../construct/entities/values.js';
import { sayTriple, type CorrectionState } from '../../graph/correction.js';
import {
  isAnchor,
  type Anchor,
  type Claim,
  type ClaimedLink,
  type Decision,
  type TermRef,
} from '../../graph/decision.js';
import type { Literal, Qualifier } from '../../graph/terms.js';
import { checkQualifier, checkTriple } from '../../ontology/check.js';
import type { Typed } from '../../ontology/rules/rule.js';
import { unique } from '../../runtime/collections.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import type { ChangeOf, Decided, LinkInput, Occasion } from './change.js';
import { anchorOf, type Finder } from './finder.js';
import { decisionOf } from './recorded.js';
import { checkedLabel, termCalled } from './terms.js';

const MAX_QUALIFIERS = 100;

function claimOf(triple: KnownTriple, finder: Finder): Claim {
  const linkOf = ({ predicate, object }: Qualifier): ClaimedLink => ({
    predicate: { iri: predicate, label: finder.ontology.labelOf(predicate) },
    object: typeof object === 'string' ? anchorOf(finder.known(object)) : object,
  });
  return {
    subject: anchorOf(finder.known(triple.subject)),
    ...linkOf(triple),
    qualifiers: triple.qualifiers.map(linkOf),
  };
}

export const stateOf = (triples: KnownTriple[], { known, ontology }: Finder): CorrectionState => ({
  triples: triples.map((triple) => copyOfTriple(triple, known, ontology)),
  entities: unique(triples.flatMap(irisIn)).map((iri) => copyOfEntity(known(iri), ontology)),
});

/** A name that the graph does not know brings a new entity. */
async function thingCalled(name: string, type: string | null | undefined, finder: Finder): Promise<Anchor> {
  const entity = name.startsWith('urn:vouchgraph:') ? await finder.entity(name) : await finder.find(name);
  if (entity) return anchorOf(entity, name);
  const term = type ? termCalled('TYPE', type, finder.ontology) : undefined;
  return { iri: '', mention: [checkedLabel(name), term?.label ?? '', ''], type: term?.iri };
}

async function linkOf(
  predicate: TermRef,
  { object, objectType }: Omit<LinkInput, 'predicate'>,
  finder: Finder,
): Promise<ClaimedLink> {
  const [label, term] = [checkedLabel(object), finder.ontology.predicate(predicate.iri)];
  const asValue = (isSubject: boolean): Literal | undefined =>
    valueOf({ object: label, objectType: objectType ?? undefined }, term, isSubject);
  const value = asValue(true) ?? (asValue(false) && !(await finder.find(label)) ? asValue(false) : undefined);
  return { predicate, object: value ?? (await thingCalled(label, objectType, finder)) };
}

/** Adds a triple, or puts one in the place of another. */
export async function edit(change: ChangeOf<'ADD' | 'CHANGE'>, finder: Finder, { actor }: Occasion): Promise<Decided> {
  const { ontology } = finder;
  const old = change.kind === 'CHANGE' ? await finder.triple(change.triple) : undefined;
  const retract = old && claimOf(old, finder);
  const { subject, subjectType, predicate, object, objectType, qualifiers } =
    change.kind === 'ADD' ? change.triple : change.to;
  if (qualifiers && qualifiers.length > MAX_QUALIFIERS)
    throw new UserError('LIMIT_EXCEEDED', `A triple may have ${MAX_QUALIFIERS} qualifiers. Give fewer.`);
  const isGiven = (part?: string | null): part is string => typeof part === 'string';
  const term = isGiven(predicate) ? termCalled('PREDICATE', predicate, ontology) : retract!.predicate;
  const add: Claim = {
    subject: isGiven(subject) ? await thingCalled(subject, subjectType, finder) : retract!.subject,
    ...(isGiven(object)
      ? await linkOf(term, { object, objectType }, finder)
      : { predicate: term, object: retract!.object }),
    qualifiers: qualifiers
      ? await Promise.all(
          qualifiers.map((one) => linkOf(termCalled('PREDICATE', one.predicate, ontology), one, finder)),
        )
      : (retract?.qualifiers ?? []),
  };

  const typed = (anchor: Anchor): Typed =>
    finder.known(anchor.iri) ?? { label: anchor.mention![0], types: anchor.type ? [anchor.type] : [] };
  const checked = (link: ClaimedLink): { predicate: string; object: Typed | Literal } => ({
    predicate: link.predicate.iri,
    object: isAnchor(link.object) ? typed(link.object) : link.object,
  });
  const violations = [
    ...checkTriple({ subject: typed(add.subject), ...checked(add) }, ontology),
    ...add.qualifiers.flatMap((one) => checkQualifier(checked(one), term.iri, ontology)),
  ];
  const copyOf = (link: ClaimedLink): { predicate: string; object: string } => ({
    predicate: link.predicate.label,
    object: checked(link).object.label,
  });
  const copy = { subject: typed(add.subject).label, ...copyOf(add), qualifiers: add.qualifiers.map(copyOf) };
  const before = old && stateOf([old], finder);
  if (JSON.stringify(add) === JSON.stringify(retract))
    throw new UserError('BAD_USER_INPUT', `The triple is ${sayTriple(copy)} already. Give a part that differs.`);
  const summary = before
    ? `Changed ${sayTriple(before.triples[0])} to ${sayTriple(copy)}.`
    : `Added ${sayTriple(copy)}.`;
  const record = { action: 'EDIT' as const, actor, reason: change.reason, summary, before, after: { triples: [copy] } };
  return {
    made: [decisionOf({ kind: 'EDIT', add, retract }, old && (await finder.factsOf([old.key])), record)],
    problems: violations.map(({ message }) => ({
      code: 'VIOLATION',
      message: `${quoted(sayTriple(copy))} was kept, and breaks a rule. ${message}`,
    })),
  };
}

export async function retract(
  { triples: keys, reason }: ChangeOf<'RETRACT'>,
  finder: Finder,
  { actor }: Occasion,
): Promise<Decided> {
  const made: Decision[] = [];
  for (const key of unique(keys)) {
    const triple = await finder.triple(key);
    const before = stateOf([triple], finder);
    const record = {
      action: 'EDIT' as const,
      actor,
      reason,
      summary: `Retracted ${sayTriple(before.triples[0])}.`,
      before,
    };
    made.push(decisionOf({ kind: 'EDIT', retract: claimOf(triple, finder) }, await finder.factsOf([key]), record));
  }
  return { made };
}
