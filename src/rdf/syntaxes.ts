import { extensionOf } from '../runtime/text-file.js';

export const RDF_SYNTAXES = {
  'text/turtle': ['ttl', 'turtle', 'n3', 'shacl', 'ttls'],
  'application/n-triples': ['nt', 'ntriples'],
  'application/n-quads': ['nq', 'nquads'],
  'application/trig': ['trig', 'trigs'],
  'application/rdf+xml': ['rdf', 'owl', 'rdfs', 'rdfxml', 'skos', 'xml', 'owx'],
  'application/ld+json': ['jsonld', 'json-ld'],
};

export type RdfSyntax = keyof typeof RDF_SYNTAXES;

/** Undefined for a file that is not RDF. Editors save any syntax as `.owl` or `.rdf`, so the first characters decide. */
export function syntaxOf(name: string, text: string): RdfSyntax | undefined {
  const extension = extensionOf(name);
  if (extension === 'json') return /[{,]\s*"@(?:context|graph|id)"\s*:/.test(text) ? 'application/ld+json' : undefined;
  const stated = (Object.keys(RDF_SYNTAXES) as RdfSyntax[]).find((syntax) => RDF_SYNTAXES[syntax].includes(extension));
  if (!stated) return undefined;
  if (/^\s*<(?:\?xml|!--|!DOCTYPE|[\w:.-]+\s)/.test(text) || extension === 'xml') return 'application/rdf+xml';
  if (/^\s*(?:\[\s*)?\{\s*"/.test(text)) return 'application/ld+json';
  return stated === 'application/rdf+xml' ? 'text/turtle' : stated;
}
