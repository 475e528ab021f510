import { readFileSync } from 'node:fs';
import type { Quad } from 'n3';
import { uniqueBy } from '../runtime/collections.js';
import { packagePath } from '../runtime/package-path.js';
import { decodeText, extensionOf, NOT_TEXT, type NamedFile } from '../runtime/text-file.js';
import { messageOf, quoted, UserError } from '../runtime/user-error.js';
import type { OntologyDefinition } from './ontology.js';
import { ontologyFromRdf, parseTurtle } from './turtle.js';
import { ontologyFromWikidataJson } from './wikidata-json.js';

export type BuiltInOntology = 'GENERAL' | 'NONE';

export function builtInOntology(name: BuiltInOntology): OntologyDefinition {
  if (name === 'NONE') return { open: true, types: [], predicates: [] };
  return ontologyFromRdf(parseTurtle(readFileSync(packagePath('src/ontology/general.ttl'), 'utf8')));
}

/** Reads the files as one ontology. If any is broken, nothing is loaded. */
export function importOntology(files: NamedFile[]): OntologyDefinition {
  const statements: Quad[][] = [];
  const parts: OntologyDefinition[] = [];
  for (const { name, bytes } of files) {
    try {
      const text = decodeText(bytes);
      if (text === undefined) throw new Error(NOT_TEXT);
      if (extensionOf(name) === 'json') parts.push(ontologyFromWikidataJson(text));
      else if (['ttl', 'turtle', 'nt'].includes(extensionOf(name))) statements.push(parseTurtle(text));
      else throw new Error('its name must end in .ttl (Turtle) or .json (the Wikidata form)');
    } catch (error) {
      const cause = messageOf(error).replace(/\s+/g, ' ').replace(/\.$/, '');
      throw new UserError(
        'INVALID_ONTOLOGY',
        `The ontology ${quoted(name)} was refused: ${cause}. Nothing was changed.`,
      );
    }
  }
  parts.push(ontologyFromRdf(statements.flat()));
  const types = uniqueBy(
    parts.flatMap((part) => part.types),
    ({ iri }) => iri,
  );
  const predicates = uniqueBy(
    parts.flatMap((part) => part.predicates),
    ({ iri }) => iri,
  );
  if (predicates.length === 0) {
    throw new UserError(
      'INVALID_ONTOLOGY',
      'The ontology defines no property. Add one, or use the built-in ontology NONE.',
    );
  }
  return { open: false, looseAliases: parts.some((part) => part.looseAliases), types, predicates };
}
