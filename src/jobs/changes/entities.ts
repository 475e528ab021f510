import { irisIn } from '../../construct/assemble.js';
import { copyOfEntity } from '../../construct/corrections.js';
import type { KnownEntity } from '../../construct/draft.js';
import type { Correction } from '../../graph/correction.js';
import type { Decision, Ruling } from '../../graph/decision.js';
import { cleanLabel } from '../../graph/extraction.js';
import { unique, uniqueBy } from '../../runtime/collections.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import type { ChangeOf, Decided, Occasion } from './change.js';
import { anchorOf, type Finder } from './finder.js';
import { decisionOf } from './recorded.js';
import { checkedLabel, termCalled } from './terms.js';
import { stateOf } from './triples.js';

const refuse = (message: string): UserError => new UserError('BAD_USER_INPUT', message);

/** A person's word on what entities are, what they are called, and which are one. */
export async function decideOnEntities(
  change: ChangeOf<'TYPES' | 'RENAME' | 'MERGE' | 'SPLIT'>,
  finder: Finder,
  { actor }: Occasion,
): Promise<Decided> {
  const { ontology } = finder;
  const given = change.kind === 'MERGE' ? change.entities : [change.entity];
  const found = await Promise.all(given.map((name) => finder.entity(name)));
  const entities = unique(found);
  const anchors = entities.map((one) => anchorOf(one, given[found.indexOf(one)]));
  const [first] = entities;
  const made = (
    ruling: Ruling,
    action: Correction['action'],
    summary: string,
    about?: Pick<Decision, 'facts' | 'sources'>,
    triples: object = {},
  ): Decided => {
    const before = { ...triples, entities: entities.map((entity) => copyOfEntity(entity, ontology)) };
    return { made: [decisionOf(ruling, about, { action, actor, reason: change.reason, summary, before })] };
  };

  if (change.kind === 'MERGE') {
    if (entities.length < 2) throw refuse('A merge needs two different entities. These are one already.');
    return made(
      { kind: 'MERGE', entities: anchors },
      'MERGE_ENTITIES',
      `Merged ${entities.map(({ label }) => quoted(label)).join(' with ')}.`,
    );
  }
  const [entity] = anchors;
  if (change.kind === 'RENAME') {
    const label = checkedLabel(change.label);
    if (label === first.label) throw refuse(`The entity is called ${quoted(label)} already.`);
    return made({ kind: 'RENAME', entity, label }, 'EDIT', `Renamed ${quoted(first.label)} to ${quoted(label)}.`);
  }
  if (change.kind === 'TYPES') {
    const types = change.types.map((name) => termCalled('TYPE', name, ontology));
    return made(
      { kind: 'TYPES', entity, types },
      'EDIT',
      `Set the types of ${quoted(first.label)} to ${types.map(({ label }) => quoted(label)).join(' and ') || 'none'}.`,
    );
  }

  if (first.serial === 0)
    throw refuse(
      'An entity from RDF is what its IRI says. Change its file, or revert the merge that joined it to another.',
    );
  const names = namesLeaving(first, change.names);
  const triples = await Promise.all(unique(change.triples).map((key) => finder.triple(key)));
  if (triples.some((triple) => !irisIn(triple).includes(first.iri)))
    throw refuse(`One of the triples does not name ${quoted(first.label)}. Give only its own.`);
  if (triples.some(({ edits }) => edits))
    throw refuse('One of the triples was added by a person. Leave it out, and change it after the split.');
  const about = await finder.factsOf(triples.map(({ key }) => key));
  const staying = first.mentions.find(([label]) => !names.some(([name]) => name === label));
  if (
    names.length + triples.length === 0 ||
    !staying ||
    triples.flatMap(irisIn).filter((iri) => iri === first.iri).length === first.degree
  )
    throw refuse('A split needs something on each side. Give some of the names or triples of the entity, and not all.');
  const what = [
    ...unique(names.map(([name]) => quoted(name))),
    ...(triples.length > 0 ? [`${triples.length} of its triples`] : []),
  ].join(' and ');
  const host = { iri: first.iri, mention: staying, type: first.tallies[first.mentions.indexOf(staying)][1] };
  const ruling: Ruling = { kind: 'SPLIT', entity: host, names, labels: unique(first.mentions.map(([label]) => label)) };
  return made(ruling, 'SPLIT_ENTITY', `Split ${what} from ${quoted(first.label)}.`, about, stateOf(triples, finder));
}

function namesLeaving({ label, mentions }: KnownEntity, names: string[]): [string, string][] {
  const leaving = names.map(cleanLabel).flatMap((name) => {
    const own = mentions.filter(([written]) => written === name);
    if (own.length === 0)
      throw refuse(`No source calls ${quoted(label)} ${quoted(name)}. Give a label of one of its mentions, exactly.`);
    return own.map(([, , scope]): [string, string] => [name, scope]);
  });
  return uniqueBy(leaving, String);
}
