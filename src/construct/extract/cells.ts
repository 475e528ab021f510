import type { Passage, Statement } from '../../graph/extraction.js';

/** A model may copy a table's cell with its column's name, as in "Supplier: Verdi Mills". */
export function withoutColumnNames(fact: Statement, { sentences }: Passage): Statement {
  const cells = sentences.flatMap(({ text }) => (/^[^;]+: [^;]+; [^;]+: /.test(text) ? text.split('; ') : []));
  const valueOf = (name: string): string => (cells.includes(name) ? name.replace(/^.+?: /, '') : name);
  return { ...fact, subject: valueOf(fact.subject), object: valueOf(fact.object) };
}
