import { parse } from 'csv-parse/sync';
import { Parser, type Term } from 'n3';
import { XSD } from '../graph/terms.js';
import { csvLine } from '../runtime/spreadsheet.js';

/** A label that a spreadsheet would take for a formula stays text. In TSV an escape does that, and changes no value. */
export function withoutFormulas(result: string, mediaType: string): string {
  if (mediaType === 'text/csv') return parse(result).map(csvLine).join('');
  if (mediaType !== 'text/tab-separated-values') return result;
  return result.replace(/(?<=(?:^|\t)" *)[=+\-@]/gm, (sign) => `\\u00${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

function bindingOf(term: Term): object {
  if (term.termType !== 'Literal') return { type: term.termType === 'BlankNode' ? 'bnode' : 'uri', value: term.value };
  const { value, language, datatypeString: datatype } = term;
  return {
    type: 'literal',
    value,
    ...(language ? { 'xml:lang': language } : datatype !== `${XSD}string` && { datatype }),
  };
}

/** The JSON results format has no form for a graph, so its triples become solutions. */
export function solutionsOf(nTriples: string): string {
  const vars = ['subject', 'predicate', 'object'] as const;
  const bindings = new Parser({ format: 'N-Triples', blankNodePrefix: '' })
    .parse(nTriples)
    .map((quad) => Object.fromEntries(vars.map((name) => [name, bindingOf(quad[name])])));
  return JSON.stringify({ head: { vars }, results: { bindings } });
}
