import { escapeUTF8 } from 'entities';
import { isEntity } from '../graph/terms.js';
import { identifierWords } from '../graph/words.js';
import { violationsOfTriple } from '../ontology/check-stored.js';
import { upsert } from '../runtime/collections.js';
import { csvLine } from '../runtime/spreadsheet.js';
import type { Exported } from './exported.js';

const NODE_KEYS = ['label', 'aliases', 'types', 'value', 'datatype', 'language', 'unit'] as const;
const EDGE_KEYS = ['label', 'predicate', 'qualifiers', 'valid'] as const;

type Node = { id: string; kinds: string[] } & Partial<Record<(typeof NODE_KEYS)[number], string>>;
type Edge = { from: string; to: string } & Record<(typeof EDGE_KEYS)[number], string>;

const listOf = (items: unknown[]): string => (items.length > 0 ? JSON.stringify(items) : '');

const idOf = ({ snapshot }: Exported, node: number): string => snapshot.entities[node]?.iri ?? `value:${node}`;

/** Entities, and the values that are a triple's object. */
function* nodesOf(exported: Exported): Generator<Node> {
  const { snapshot, ontology } = exported;
  for (const [at, node] of snapshot.nodes.entries()) {
    const id = idOf(exported, at);
    if (isEntity(node)) {
      const types = node.types.map(ontology.labelOf);
      yield { id, kinds: ['Entity', ...types], label: node.label, aliases: listOf(node.aliases), types: listOf(types) };
    } else if (snapshot.incoming(at).length > 0) {
      yield { id, kinds: ['Value'], ...node };
    }
  }
}

function* edgesOf(exported: Exported): Generator<Edge> {
  const { snapshot, ontology } = exported;
  for (let at = 0; at < snapshot.tripleCount; at++) {
    const triple = snapshot.triple(at);
    yield {
      from: triple.subject,
      to: idOf(exported, snapshot.objects[at]),
      label: ontology.labelOf(triple.predicate),
      predicate: triple.predicate,
      qualifiers: listOf(
        triple.qualifiers.map(({ predicate, object }) => ({
          predicate: ontology.labelOf(predicate),
          object: snapshot.labelOfTerm(object),
        })),
      ),
      valid: String(violationsOfTriple(triple, exported).length === 0),
    };
  }
}

/** XML cannot hold most control characters, even escaped. */
const xml = (text: string): string => escapeUTF8(text).replace(/(?![\t\n\r])[\p{Cc}\ufffe\uffff]/gu, '\ufffd');

export function* graphMl(exported: Exported): Generator<string> {
  const data = (kind: string, keys: readonly string[], item: Record<string, unknown>): string =>
    keys.map((key) => (item[key] ? `<data key="${kind}-${key}">${xml(item[key] as string)}</data>` : '')).join('');
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n';
  for (const [kind, keys] of [
    ['node', NODE_KEYS],
    ['edge', EDGE_KEYS],
  ] as const)
    for (const key of keys)
      yield `<key id="${kind}-${key}" for="${kind}" attr.name="${key}" attr.type="${key === 'valid' ? 'boolean' : 'string'}"/>\n`;
  yield '<graph edgedefault="directed">\n';
  for (const node of nodesOf(exported)) yield `<node id="${xml(node.id)}">${data('node', NODE_KEYS, node)}</node>\n`;
  for (const edge of edgesOf(exported))
    yield `<edge source="${xml(edge.from)}" target="${xml(edge.to)}">${data('edge', EDGE_KEYS, edge)}</edge>\n`;
  yield '</graph>\n</graphml>\n';
}

function* csvRows<Item>(header: string[], items: Iterable<Item>, rowOf: (item: Item) => string[]): Generator<string> {
  yield csvLine(header);
  // The importer takes no line break within a field unless it is told to.
  for (const item of items) yield csvLine(rowOf(item).map((cell) => cell.replace(/[\r\n]+/g, ' ')));
}

/** Neo4j's manner of naming, once for each label. */
function namer(join: (words: string[]) => string, fallback: string): (label: string) => string {
  const names = new Map<string, string>();
  return (label) =>
    upsert(
      names,
      label,
      () => join(identifierWords(label).map((word) => word.replace(/[^\p{L}\p{N}]/gu, ''))) || fallback,
    );
}

export function neo4jNodes(exported: Exported): Iterable<string> {
  const nameOf = namer(
    (words) => words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join(''),
    'Entity',
  );
  return csvRows(['id:ID', ':LABEL', ...NODE_KEYS], nodesOf(exported), (node) => [
    node.id,
    node.kinds.map(nameOf).join(';'),
    ...NODE_KEYS.map((key) => node[key] ?? ''),
  ]);
}

export function neo4jRelationships(exported: Exported): Iterable<string> {
  const nameOf = namer((words) => words.join('_').toUpperCase(), 'RELATED_TO');
  const header = [
    ':START_ID',
    ':END_ID',
    ':TYPE',
    ...EDGE_KEYS.map((key) => (key === 'valid' ? 'valid:boolean' : key)),
  ];
  return csvRows(header, edgesOf(exported), (edge) => [
    edge.from,
    edge.to,
    nameOf(edge.label),
    ...EDGE_KEYS.map((key) => edge[key]),
  ]);
}
