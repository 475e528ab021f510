import { isEntity } from '../../../graph/terms.js';
import type { Use } from '../census.js';
import { linksUnder, measuredIn, type Link, type Plan, type Things } from '../plan.js';
import { NotComputed } from '../refusal.js';
import { sortCandidates } from '../sort.js';
import { Filters } from './filters.js';
import { isPlural } from './focus.js';
import type { Option } from './options.js';
import type { Schema } from './schema.js';
import type { Draft } from './search.js';
import type { Sketch } from './sketch.js';
import { commonUnit } from './way-ends.js';

/** Whether one value rules out another is known from the subject's side. */
function fromSubject(things: Things, schema: Schema): Things {
  const { oneOf, types, links } = things;
  const [link] = links;
  const isTyped = !types || oneOf?.every((term) => schema.hasType(schema.snapshot.nodeOf(term)!, types));
  if (!oneOf || !isTyped || links.length !== 1 || !link.isBackward || !link.to.oneOf || link.to.links.length > 0)
    return things;
  return { oneOf: link.to.oneOf, links: [{ ...link, isBackward: false, to: { oneOf, links: [] } }] };
}

export async function assemble(draft: Draft, sketch: Sketch, schema: Schema): Promise<Plan> {
  const { kind, options } = draft;
  const assembled = new Filters(draft, sketch, schema).things;
  const things = kind === 'YES_NO' ? fromSubject(assembled, schema) : assembled;
  // A question that gives a date for a fact is not about today.
  for (const link of linksUnder(things) as Link[])
    if (link.held || link.qualifiers?.some(({ to }) => to.dates)) delete link.heldOn;
  if (sketch.isFormer) {
    const ended = things.links.filter(({ heldOn, isAbsent }) => heldOn && !isAbsent);
    if (ended.length !== 1) throw new NotComputed('No fact that it asks about has an end date.');
    things.links.push({ ...structuredClone(ended[0]), isAbsent: true });
    delete ended[0].heldOn;
  }
  const references = options.flatMap((option) => option.references ?? []);
  const plan: Plan = { kind, things, ...(references.length > 0 && { references }) };
  const measured = options.find(({ given }) => given.measure);
  if (!measured) return plan;

  await settleUnit(things, schema);
  if (kind === 'SUM' || kind === 'AVERAGE') return plan;
  const ranking = {
    by: rankedBy(measured, draft, sketch),
    isDescending: measured.sense?.rises ?? true,
    limit: measured.given.measure!.limit,
  };
  const [candidate, ...namesakes] = sketch.candidate ?? [];
  if (candidate === undefined) return { ...plan, ranking };
  if (kind !== 'RANKING' || namesakes.length > 0 || !isEntity(schema.snapshot.nodes[candidate]))
    throw new NotComputed('What is to rank first was not understood.');
  return { ...plan, kind: 'YES_NO', ranking: { ...ranking, candidate: schema.snapshot.entities[candidate].iri } };
}

/** Where units differ, the measure takes the one that most of its own facts have. */
async function settleUnit(things: Things, schema: Schema): Promise<void> {
  const target = measuredIn(things)?.to;
  if (!target) throw new NotComputed('It counts and ranks by the same things.');
  const { numbers } = target;
  const isMixed = ({ values, qualifiers }: Use): boolean =>
    [values, ...qualifiers.values()].some(({ units }) => units.size > 1);
  if (numbers?.bounds.length !== 0 || ![...schema.census.uses.values()].some(isMixed)) return;
  delete target.numbers;
  const nodes = [...(await sortCandidates(things, schema)).measured.values()].flat().map(({ node }) => node);
  target.numbers = { ...numbers, unit: commonUnit(nodes, schema) };
}

/** "Who sold the most" adds up, and "who had the highest sale" does not. */
function rankedBy(measured: Option, { kind, owners }: Draft, { words }: Sketch): NonNullable<Plan['ranking']>['by'] {
  const { aggregate, degree } = measured.given.measure!;
  if (measured.count) return 'COUNT';
  if (aggregate && aggregate !== 'COUNT') return aggregate;
  const { qualifier, steps } = measured.way!;
  const isMany = qualifier !== undefined || steps.slice(0, -1).some(({ isBackward }) => isBackward);
  const isSingular = [...owners].some(
    ([at, { option, types }]) => option === measured && types && !isPlural(words[at].text),
  );
  return (!degree || degree.counts) && isMany && !isSingular && kind === 'RANKING' ? 'SUM' : 'VALUE';
}
