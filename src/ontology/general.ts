import { readFileSync } from 'node:fs';
import { Parser } from 'n3';
import { packagePath } from '../runtime/package-path.js';
import type { OntologyDefinition } from './ontology.js';
import { ontologyFromRdf } from './rdf/ontology-from-rdf.js';

export const generalOntology = (): OntologyDefinition =>
  ontologyFromRdf(new Parser().parse(readFileSync(packagePath('src/ontology/general.ttl'), 'utf8')));
