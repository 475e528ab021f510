import { DataFactory, Writer, type Quad } from 'n3';
import type { Term } from '../graph/terms.js';
import { rdfNode, rdfTerm } from './terms.js';

export const quadOf = (subject: string, predicate: string, object: Term, graph?: string): Quad =>
  DataFactory.quad(
    rdfNode(subject),
    DataFactory.namedNode(predicate),
    rdfTerm(object),
    graph ? rdfNode(graph) : undefined,
  );

const lines = new Writer({ format: 'N-Quads' });

/** One line of N-Quads, with its line break. */
export const lineOf = ({ subject, predicate, object, graph }: Quad): string =>
  lines.quadToString(subject, predicate, object, graph);

export function* linesOf(quads: Iterable<Quad>): Generator<string> {
  for (const quad of quads) yield lineOf(quad);
}

/** Turtle in pieces, each of which is to follow the last. */
export class TurtleWriter {
  private text = '';
  private readonly writer: Writer;
  private readonly lookalike: RegExp;

  constructor(prefixes: Record<string, string>) {
    this.writer = new Writer({ write: (text: string) => (this.text += text) }, { prefixes, end: false });
    this.lookalike = new RegExp(`^(?:${Object.keys(prefixes).join('|')}):`);
  }

  write(quads: Quad[]): string {
    for (const { subject, predicate, object } of quads)
      this.writer.addQuad(this.exact(subject), this.exact(predicate), this.exact(object));
    const { text } = this;
    this.text = '';
    return text;
  }

  end(): string {
    this.writer.end();
    return this.write([]);
  }

  /** The library would take the IRI `<schema:name>` for a prefixed name. It writes a blank node's id as it stands. */
  private exact<Node extends Quad['object']>(term: Node): Node {
    return this.lookalike.test(term.id)
      ? (Object.assign(DataFactory.blankNode(), { id: `<${term.id}>` }) as Node)
      : term;
  }
}

export function* turtleOf(quads: Iterable<Quad>, prefixes: Record<string, string>): Generator<string> {
  const turtle = new TurtleWriter(prefixes);
  for (const quad of quads) yield turtle.write([quad]);
  yield turtle.end();
}

type JsonNode = Record<string, unknown>;

const idOf = ({ id }: { id: string }): JsonNode => ({ '@id': id });

/** Expanded JSON-LD, which needs no context. Quads that follow each other with one subject share a node. */
export function* jsonLdOf(quads: Iterable<Quad>): Generator<string> {
  let node: JsonNode | undefined;
  yield '{"@graph":[\n';
  for (const { subject, predicate, object } of quads) {
    if (node && node['@id'] !== subject.id) yield `${JSON.stringify(node)},\n`;
    if (node?.['@id'] !== subject.id) node = idOf(subject);
    const value =
      object.termType !== 'Literal'
        ? idOf(object)
        : {
            '@value': object.value,
            ...(object.language ? { '@language': object.language } : { '@type': object.datatypeString }),
          };
    ((node[predicate.id] ??= []) as JsonNode[]).push(value);
  }
  yield `${node ? JSON.stringify(node) : ''}\n]}\n`;
}
