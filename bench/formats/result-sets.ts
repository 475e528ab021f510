import { findAll, findOne, textContent } from 'domutils';
import { parseDocument } from 'htmlparser2';
import { DataFactory, Parser, Store, type Quad, type Term } from 'n3';

const { blankNode, literal, namedNode, quad } = DataFactory;
const RS = 'http://www.w3.org/2001/sw/DataAccess/tests/result-set#';

interface Binding {
  type: string;
  value: string;
  datatype?: string;
  'xml:lang'?: string;
}

export type Solutions = boolean | [variable: string, term: Term][][];

const termOf = ({ type, value, datatype, 'xml:lang': language }: Binding): Term =>
  type === 'uri'
    ? namedNode(value)
    : type === 'bnode'
      ? blankNode(value)
      : literal(value, language ?? (datatype ? namedNode(datatype) : undefined));

export function fromJson(text: string): Solutions {
  const { boolean, results } = JSON.parse(text) as {
    boolean?: boolean;
    results: { bindings: Record<string, Binding>[] };
  };
  return (
    boolean ?? results.bindings.map((row) => Object.entries(row).map(([name, binding]) => [name, termOf(binding)]))
  );
}

export function fromXml(text: string): Solutions {
  const all = (wanted: string, nodes = parseDocument(text, { xmlMode: true }).children): ReturnType<typeof findAll> =>
    findAll(({ name }) => name === wanted, nodes);
  if (all('boolean').length > 0) return textContent(all('boolean')).trim() === 'true';
  return all('result').map((row) =>
    all('binding', row.children).map(({ attribs, children }) => {
      const term = findOne(() => true, children)!;
      return [attribs.name, termOf({ type: term.name, value: textContent(term), ...term.attribs })];
    }),
  );
}

/** The test suite's own vocabulary for a result set. */
export function fromTurtle(text: string): Solutions {
  const store = new Store(new Parser().parse(text));
  const objects = (subject: Term | null, name: string): Term[] => store.getObjects(subject, RS + name, null);
  const indexOf = (row: Term): number => Number(objects(row, 'index')[0]?.value ?? 0);
  if (objects(null, 'boolean').length > 0) return objects(null, 'boolean')[0].value === 'true';
  return objects(null, 'solution')
    .sort((a, b) => indexOf(a) - indexOf(b))
    .map((row) =>
      objects(row, 'binding').map((binding) => [objects(binding, 'variable')[0].value, objects(binding, 'value')[0]]),
    );
}

/** Solutions as a graph, so that isomorphism compares them whatever their blank nodes are called. */
export function asGraph(solutions: Solutions, isOrdered: boolean): Quad[] {
  if (typeof solutions === 'boolean')
    return [quad(namedNode(RS), namedNode(`${RS}boolean`), literal(String(solutions)))];
  const seen = new Map<string, number>();
  return solutions.flatMap((row, at) => {
    // Equal rows are numbered, since a search among interchangeable ones would take for ever.
    const key = String(row.map(([name, term]) => `${name} ${term.termType === 'BlankNode' ? at : term.id}`).sort());
    seen.set(key, (seen.get(key) ?? 0) + 1);
    const bindings: typeof row = [...row, ['#', literal(isOrdered ? at : seen.get(key)!)]];
    return bindings.map(([name, term]) => quad(blankNode(`row${at}`), namedNode(RS + name), term as Quad['object']));
  });
}
