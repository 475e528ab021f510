import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Quad } from 'n3';
import { parseRdf } from '../rdf/parse.js';
import { syntaxOf } from '../rdf/syntaxes.js';
import { SCHEMA } from '../rdf/vocabulary.js';
import { uniqueBy } from '../runtime/collections.js';
import { decodeText, extensionOf, Unreadable, type NamedFile } from '../runtime/text-file.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { generalOntology } from './general.js';
import type { BuiltInOntology, OntologyDefinition, Unenforced } from './ontology.js';
import { ontologyFromRdf } from './rdf/ontology-from-rdf.js';

export async function builtInOntology(name: BuiltInOntology): Promise<OntologyDefinition> {
  if (name === 'NONE') return { open: true, types: [], predicates: [] };
  if (name === 'GENERAL') return generalOntology();
  const text = readFileSync(createRequire(import.meta.url).resolve('@vocabulary/schema/schema.nq'), 'utf8');
  const { quads } = await parseRdf(text.replaceAll('<http://schema.org/', `<${SCHEMA}`), 'application/n-quads');
  // Its links to other vocabularies would bring in terms that have no name, and rival its own.
  return ontologyFromRdf(
    quads.filter(
      ({ subject, predicate, object }) =>
        subject.id.startsWith(SCHEMA) && (object.id.startsWith(SCHEMA) || !/#(?:equivalent|sub)/.test(predicate.id)),
    ),
  );
}

/** Reads the files as one ontology. If any is broken, nothing is loaded. */
export async function importOntology(files: NamedFile[]): Promise<OntologyDefinition> {
  const statements: Quad[][] = [];
  const parts: OntologyDefinition[] = [];
  const unread: Unenforced[] = [];
  for (const { name, bytes } of files) {
    try {
      const text = decodeText(bytes);
      const syntax = syntaxOf(name, text);
      if (syntax) {
        const { quads, leftOut } = await parseRdf(text, syntax);
        statements.push(quads);
        unread.push(...leftOut.map((message) => ({ kind: 'JSON-LD', message })));
      } else if (extensionOf(name) === 'json') {
        parts.push((await import('./wikidata-json.js')).ontologyFromWikidataJson(text));
      } else if (['yaml', 'yml'].includes(extensionOf(name))) {
        parts.push((await import('./yaml.js')).ontologyFromYaml(text));
      } else {
        throw new Unreadable(
          'its name must end in .ttl, .owl, .rdf, .jsonld or another extension of RDF, in .yaml, or in .json',
        );
      }
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      throw refused(
        `The ontology ${quoted(name)} was refused: ${error.message.replace(/\s+/g, ' ').replace(/\.$/, '')}`,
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
  if (predicates.length === 0)
    throw refused('The ontology defines no property. Add one, or use the built-in ontology NONE');
  const unenforced = [...parts.flatMap((part) => part.unenforced ?? []), ...unread];
  return { open: false, looseAliases: parts.some((part) => part.looseAliases), types, predicates, unenforced };
}

const refused = (cause: string): UserError => new UserError('INVALID_ONTOLOGY', `${cause}. Nothing was changed.`);
