import { getNodeValue } from 'jsonc-parser';
import { z } from 'zod';
import { cleanLabel } from '../graph/extraction.js';
import type { LiteralKind } from '../graph/literal.js';
import { WD, WDT } from '../rdf/vocabulary.js';
import { uniqueBy } from '../runtime/collections.js';
import { lineOfPath, parseLocated } from '../runtime/json.js';
import { Unreadable } from '../runtime/text-file.js';
import type { OntologyDefinition, Predicate } from './ontology.js';

const iriOf = (id: string): string => (id.startsWith('P') ? WDT : WD) + encodeURIComponent(id);

const id = z.string().min(1).transform(iriOf);
const ids = z.array(id);
const label = z.string().transform(cleanLabel);
const description = label.nullish().transform((text) => text || undefined);
const term = z.object({ id, label, description, aliases: z.array(label).default([]) });
const property = term.extend({
  datatype: z.string().nullish(),
  domain: ids.default([]),
  range: ids.default([]),
  allowedQualifiers: ids.nullish(),
});

const file = z.object({
  types: z.array(term.extend({ parents: ids.default([]), ancestors: ids.optional() })),
  predicates: z.array(property),
  qualifiers: z.array(property).default([]),
});

/** Wikidata's "point in time" and "quantity", which stand for dates and numbers in a range. */
const LITERALS: [kind: LiteralKind, datatype: string, type: string][] = [
  ['time', 'time', iriOf('Q186408')],
  ['number', 'quantity', iriOf('Q309314')],
];

/** Throws `Unreadable` with the line. */
export function ontologyFromWikidataJson(text: string): OntologyDefinition {
  const tree = parseLocated(text);
  const { data, error } = file.safeParse(getNodeValue(tree));
  if (error) {
    const path = error.issues[0].path as (string | number)[];
    throw new Unreadable(
      `line ${lineOfPath(text, tree, path)}, at ${path.join('.') || 'the top'}: ${error.issues[0].message}`,
    );
  }
  const [asPredicate, asQualifier] = [data.predicates, data.qualifiers].map(
    (list) => new Set(list.map(({ id }) => id)),
  );
  const predicates = uniqueBy([...data.predicates, ...data.qualifiers], ({ id }) => id).map(
    ({ id: iri, datatype, allowedQualifiers, ...rest }): Predicate => ({
      iri,
      ...rest,
      inverseNames: [],
      literals: LITERALS.filter(([, name, type]) => datatype === name || rest.range.includes(type)).map(
        ([kind]) => kind,
      ),
      allowedQualifiers: allowedQualifiers?.length ? allowedQualifiers : null,
      usedAs: !asPredicate.has(iri)
        ? 'qualifier'
        : asQualifier.has(iri) || asQualifier.size === 0
          ? 'both'
          : 'predicate',
    }),
  );
  return {
    open: false,
    looseAliases: true,
    types: data.types.map(({ id: iri, ...rest }) => ({ iri, ...rest })),
    predicates,
  };
}
