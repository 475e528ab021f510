import type { Quad } from 'n3';
import { quadsOf } from '../rdf/graph-quads.js';
import { PREFIXES, SH } from '../rdf/vocabulary.js';
import { jsonLdOf, linesOf, turtleOf } from '../rdf/write.js';
import { versionIri, type Export, type Exported } from './exported.js';
import { graphMl, neo4jNodes, neo4jRelationships } from './property-graph.js';
import { provenance } from './provenance.js';
import { csv, jsonLines } from './rows.js';
import { shapesOf } from './shacl.js';

const inFull = ({ snapshot, version: { graphId } }: Exported, named?: string): Iterable<Quad> =>
  quadsOf(snapshot, { graphId, named, withSpellings: true });

export interface ExportFormat {
  /** Follows the graph's name in the file's. */
  suffix: string;
  /** It holds the audit trail. */
  hasTrail?: true;
  mediaType: string;
  write: Export;
}

export const EXPORTS = new Map<string, ExportFormat>([
  ['turtle', { suffix: '.ttl', mediaType: 'text/turtle', write: (one) => turtleOf(inFull(one), PREFIXES) }],
  [
    'nquads',
    { suffix: '.nq', mediaType: 'application/n-quads', write: (one) => linesOf(inFull(one, versionIri(one.version))) },
  ],
  ['jsonld', { suffix: '.jsonld', mediaType: 'application/ld+json', write: (one) => jsonLdOf(inFull(one)) }],
  ['jsonl', { suffix: '.jsonl', mediaType: 'application/jsonl', write: jsonLines }],
  ['csv', { suffix: '.csv', mediaType: 'text/csv', write: csv }],
  ['graphml', { suffix: '.graphml', mediaType: 'application/graphml+xml', write: graphMl }],
  ['neo4j-nodes', { suffix: '-nodes.csv', mediaType: 'text/csv', write: neo4jNodes }],
  ['neo4j-relationships', { suffix: '-relationships.csv', mediaType: 'text/csv', write: neo4jRelationships }],
  ['provenance', { hasTrail: true, suffix: '-provenance.ttl', mediaType: 'text/turtle', write: provenance }],
  [
    'shacl',
    {
      suffix: '-shapes.ttl',
      mediaType: 'text/turtle',
      write: ({ ontology }) => turtleOf(shapesOf(ontology), { ...PREFIXES, sh: SH }),
    },
  ],
]);
