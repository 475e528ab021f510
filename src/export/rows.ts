import type { Qualifier, Triple } from '../graph/terms.js';
import { violationsOfTriple } from '../ontology/check-stored.js';
import { namesInRdf } from '../rdf/names.js';
import { csvLine } from '../runtime/spreadsheet.js';
import { quotedTriples, type Exported, type QuoteRecord } from './exported.js';

function labelsOf(
  { predicate, object }: Qualifier,
  { snapshot, ontology }: Exported,
): Record<string, string | undefined> {
  const [type] = typeof object === 'string' ? snapshot.entity(object).types : [];
  return {
    predicate: ontology.labelOf(predicate),
    object: snapshot.labelOfTerm(object),
    objectType: type && ontology.labelOf(type),
  };
}

/** Each triple as a file of triples would have it, with its first quote. */
async function* rowsOf(
  exported: Exported,
  textOf: (triple: Triple, row: Record<string, unknown>) => string,
): AsyncGenerator<string> {
  const names = new Map((await exported.sources()).map(({ id, name }) => [id, name]));
  const rowOf = (triple: Triple, [quote]: QuoteRecord[]): Record<string, unknown> => {
    const { object: subject, objectType: subjectType } = labelsOf(
      { predicate: triple.predicate, object: triple.subject },
      exported,
    );
    return {
      subject,
      subjectType,
      ...labelsOf(triple, exported),
      valid: violationsOfTriple(triple, exported).length === 0,
      source: names.get(quote?.sourceId),
      page: quote?.page ?? undefined,
      evidence: quote?.text,
      subjectIri: triple.subject,
    };
  };
  yield* quotedTriples(exported, 1, (triple, quotes) => textOf(triple, rowOf(triple, quotes)));
}

const termsOf = ({ predicate, object }: Qualifier): object => ({
  predicateIri: predicate,
  [typeof object === 'string' ? 'objectIri' : 'objectLiteral']: object,
});

/** One triple a line. The line on which an entity first stands describes it, and one that no triple names has a line of its own. */
export async function* jsonLines(exported: Exported): AsyncGenerator<string> {
  const { snapshot } = exported;
  const isDescribed = new Uint8Array(snapshot.entities.length);
  const describe = (nodes: number[]): object[] =>
    nodes.flatMap((node) => {
      if (node >= isDescribed.length || isDescribed[node]) return [];
      isDescribed[node] = 1;
      const entity = snapshot.entities[node];
      return [{ iri: entity.iri, types: entity.types, names: namesInRdf(entity) }];
    });
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  yield* rowsOf(exported, (triple, row) => {
    const terms = [triple.subject, triple.object, ...triple.qualifiers.map(({ object }) => object)];
    Object.assign(row, termsOf(triple), {
      qualifiers: some(triple.qualifiers.map((one) => ({ ...labelsOf(one, exported), ...termsOf(one) }))),
      wordings: some(triple.wordings),
      entities: some(describe(terms.map((term) => snapshot.nodeOf(term)!))),
    });
    return `${JSON.stringify(row)}\n`;
  });
  for (const node of isDescribed.keys())
    if (!isDescribed[node]) yield `${JSON.stringify({ entities: describe([node]) })}\n`;
}

const COLUMNS =
  'subject subjectType predicate object objectType qualifiers value unit valid source page evidence subjectIri predicateIri objectIri'.split(
    ' ',
  );

export async function* csv(exported: Exported): AsyncGenerator<string> {
  // Without a byte-order mark, Excel misreads UTF-8.
  yield `\ufeff${csvLine(COLUMNS)}`;
  yield* rowsOf(exported, (triple, row) => {
    const qualifiers =
      triple.qualifiers.length > 0 ? JSON.stringify(triple.qualifiers.map((one) => labelsOf(one, exported))) : '';
    Object.assign(row, termsOf(triple), typeof triple.object === 'string' ? {} : triple.object, { qualifiers });
    return csvLine(COLUMNS.map((column) => String(row[column] ?? '')));
  });
}
