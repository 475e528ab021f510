import { cleanLabel, MAX_LABEL_LENGTH } from '../../graph/extraction.js';
import { DATATYPES, KIND_NAMES } from '../../graph/literal.js';
import type { TermRef } from '../../graph/decision.js';
import { openIri } from '../../graph/terms.js';
import { identifierWords } from '../../graph/words.js';
import { Ontology, unconstrained, type OntologyDefinition, type TermDecision } from '../../ontology/ontology.js';
import { IRI } from '../../rdf/vocabulary.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import type { Version } from '../../store/graphs.js';
import type { BuildRun } from '../build-run.js';

type Kind = TermDecision['kind'];

export interface Mapping {
  kind: Kind;
  label: string;
  term?: string | null;
  reversed?: boolean | null;
}

export interface Addition {
  kind: Kind;
  label: string;
  parents?: string[] | null;
  domain?: string[] | null;
  range?: string[] | null;
}

export function mappingOf({ kind, label, term, reversed }: Mapping, ontology: Ontology, actor: string): TermDecision {
  const iri = typeof term === 'string' ? iriOf(kind, term, ontology) : null;
  return { kind, label: checked(label, ontology), iri, reversed: kind === 'PREDICATE' && reversed === true, actor };
}

export function additionOf(addition: Addition, ontology: Ontology, graphId: string, actor: string): TermDecision {
  const { kind } = addition;
  const label = checked(addition.label, ontology);
  if (termsCalled(kind, label, ontology).length > 0)
    throw new UserError(
      'BAD_USER_INPUT',
      `The ontology already has ${quoted(label)}. Map labels to it with mapGraphTerm.`,
    );
  const iri = `urn:vouchgraph:${graphId}:${kind.toLowerCase()}:${encodeURIComponent(label)}`;
  const types = (names?: string[] | null): string[] => (names ?? []).map((name) => iriOf('TYPE', name, ontology));
  const literals = (addition.range ?? []).flatMap((name) => KIND_NAMES.get(name) ?? []);
  const things = types(addition.range?.filter((name) => !KIND_NAMES.has(name)));
  const parents = types(addition.parents);
  const added =
    kind === 'TYPE'
      ? { iri, label, aliases: [], parents }
      : {
          ...unconstrained(iri, label),
          domain: types(addition.domain),
          range: [...things, ...literals.map((kind) => DATATYPES[kind])],
          literals,
          ...(things.length > 0 && literals.length > 0 && { takesThings: true }),
        };
  return { kind, label, iri, reversed: false, added, actor };
}

function checked(given: string, ontology: Ontology): string {
  if (ontology.open)
    throw new UserError(
      'BAD_USER_INPUT',
      'With the ontology NONE, every label is a term. Give the graph an ontology first.',
    );
  return checkedLabel(given);
}

export function checkedLabel(given: string): string {
  const label = cleanLabel(given);
  if (label && label.length <= MAX_LABEL_LENGTH) return label;
  throw new UserError('BAD_USER_INPUT', `A label needs 1 to ${MAX_LABEL_LENGTH} characters. Give one.`);
}

/** By IRI or label. With no ontology, any label is a term. */
export function termCalled(kind: Kind, name: string, ontology: Ontology): TermRef {
  const label = checkedLabel(name);
  const iri = !ontology.open
    ? iriOf(kind, label, ontology)
    : /^(?:https?|urn):/.test(label) && IRI.test(label)
      ? label
      : openIri(label);
  return { iri, label: ontology.labelOf(iri) };
}

function termsCalled(kind: Kind, name: string, { types, predicates }: Ontology): string[] {
  const key = identifierWords(name).join(' ') || name;
  const terms = kind === 'TYPE' ? [...types.values()] : [...predicates.values()];
  return terms
    .filter(({ iri, label }) => iri === name || (identifierWords(label).join(' ') || label) === key)
    .map(({ iri }) => iri);
}

function iriOf(kind: Kind, name: string, ontology: Ontology): string {
  const found = termsCalled(kind, name, ontology);
  if (found.length === 1) return found[0];
  throw new UserError(
    'BAD_USER_INPUT',
    `The ontology has ${found.length > 1 ? 'more than one' : 'no'} ${kind.toLowerCase()} called ${quoted(name)}. Search the version's ontology, and give an IRI, or add the term with addOntologyTerm.`,
  );
}

/** The digest of the ontology that a build leads to: the one it brings or the head's, with every decision made so far. */
export async function nextOntology(run: BuildRun, head: Version): Promise<string> {
  const { graphId, ontology, termDecision } = run.build;
  const { graphs, states } = run.services.store;
  if (!ontology && !termDecision) return head.ontology;
  if (ontology) await noteUnenforced(run, ontology);
  const earlier = (await states.ontologyOf(head)).decisions;
  const decisions = [...earlier, ...(termDecision ? [JSON.parse(termDecision) as TermDecision] : [])];
  if (decisions.length === 0) return ontology!;

  const base = JSON.parse(await graphs.ontologyDefinition(graphId, ontology ?? head.ontology)) as OntologyDefinition;
  const next = new Ontology({ ...base, decisions });
  const lapsed = ontology ? earlier.filter((decision) => !next.applies(decision)) : [];
  await run.note(
    ...lapsed.map(({ label, iri }) => ({
      code: 'DECISION_LAPSED',
      message: `${quoted(label)} was mapped to ${iri}, which the new ontology lacks. Map it again with mapGraphTerm.`,
    })),
  );
  return graphs.keepOntology(graphId, JSON.stringify({ ...base, decisions }));
}

async function noteUnenforced(run: BuildRun, ontology: string): Promise<void> {
  const { unenforced } = await run.services.store.states.ontologyOf({ graphId: run.build.graphId, ontology });
  const imports = unenforced.filter(({ kind }) => kind === 'owl:imports');
  const others = unenforced.slice(imports.length);
  await run.note(...imports.map(({ message }) => ({ code: 'NOT_FETCHED', message })));
  if (others.length === 0) return;
  const message = `The ontology has axioms that no rule checks: ${others.length}. Its field unenforcedAxioms lists them. The first: ${others[0].message}`;
  await run.note({ code: 'AXIOMS_NOT_ENFORCED', message });
}
