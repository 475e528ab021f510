import { Parser, type Quad } from 'n3';
import { Unreadable } from '../runtime/text-file.js';
import type { RdfSyntax } from './syntaxes.js';

export interface Parsed {
  quads: Quad[];
  /** What the file holds that its syntax gives no meaning, each as a sentence. */
  leftOut: string[];
}

/** For a file with relative IRIs and no base of its own. */
export const BASE = 'https://vouchgraph.invalid/';

/** Fetches nothing. Throws `Unreadable`, with the line where the syntax has lines. */
export async function parseRdf(text: string, syntax: RdfSyntax): Promise<Parsed> {
  if (syntax === 'application/ld+json') return (await import('./json-ld.js')).parseJsonLd(text, BASE);
  const isXml = syntax === 'application/rdf+xml';
  if (
    isXml
      ? /<Ontology\b[^>]*>\s*<(?:Prefix|Declaration|Import|Annotation)\b/.test(text)
      : /^(?:Prefix|Ontology)(?:\(|: )/m.test(text)
  )
    throw new Unreadable('it is in a syntax of OWL that is not RDF. Save it as Turtle or RDF/XML');
  const quads = isXml ? await (await import('./rdf-xml.js')).parseRdfXml(text, BASE) : await parseTurtle(text, syntax);
  return { quads, leftOut: [] };
}

function parseTurtle(text: string, format: RdfSyntax): Promise<Quad[]> {
  const quads: Quad[] = [];
  return new Promise((resolve, reject) =>
    new Parser({ format, baseIRI: BASE }).parse(text, (error, quad) => {
      if (error) reject(new Unreadable(error.message.replace(/^(.{0,150})[^]* on (line \d+)\.$/, '$2: $1')));
      else if (quad) quads.push(quad);
      else resolve(quads);
    }),
  );
}
