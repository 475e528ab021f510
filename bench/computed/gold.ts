import { Store, type Term } from 'oxigraph';
import type { Expected } from '../../src/evaluate/match.js';
import { classOf, iriOf } from './files.js';
import { factsOf, spell, type Value, type World } from './things.js';

const BASE = 'https://example.org/';

const AGGREGATES: Record<string, string> = {
  count: 'COUNT(DISTINCT ?x)',
  sum: 'SUM(?v)',
  average: 'AVG(?v)',
  maximum: 'MAX(?v)',
  minimum: 'MIN(?v)',
};

/**
 * A generator's own triples in oxigraph, which the product never sees. A thing has its type's ancestors too, and a date
 * is its ISO string. A statement with qualifiers is also `?s :predicate_ [ :is ?o ; :qualifier ?q ]`, and one that has
 * not ended ends in "9999".
 */
export class Gold {
  private readonly store = new Store();
  private readonly names = new Map<string, string>();

  constructor({ things, parents = {} }: World) {
    const term = (one: Value): string => {
      if (typeof one !== 'string') return JSON.stringify(one.value);
      this.names.set(BASE + iriOf(one).slice(1), spell(one));
      return iriOf(one);
    };
    const typesOf = (type?: string): string[] => (type ? [classOf(type), ...typesOf(parents[type])] : []);
    const lines = things.map(({ name, type }) => `${term(name)} a ${typesOf(type)} .`);
    for (const { subject, predicate, object, qualifiers } of factsOf(things)) {
      const notes = Object.entries(qualifiers).map(([name, one]) => `; ${iriOf(name)} ${one ? term(one) : '"9999"'}`);
      lines.push(`${term(subject.name)} ${iriOf(predicate)} ${term(object)} .`);
      if (notes.length > 0)
        lines.push(`${term(subject.name)} ${iriOf(predicate)}_ [ :is ${term(object)} ${notes.join('')} ] .`);
    }
    this.store.load(`@prefix : <${BASE}> .\n${lines.join('\n')}`, { format: 'text/turtle' });
  }

  /**
   * `pattern` binds the members to ?x and their values to ?v, and `form` says what is selected. A superlative has all
   * that tie. It throws where a slip in the pattern could pass for an answer.
   */
  answer(form: string, pattern: string): Expected {
    if (form === 'refuse') {
      if (pattern && this.run(`ASK { ${pattern} }`)) throw new Error('The fact is not missing.');
      return [];
    }
    if (form === 'yes-no') {
      if (!this.run(`ASK { ${pattern.replace(/FILTER.*/, '')} }`))
        throw new Error('The facts to decide by are missing.');
      return [[String(this.run(`ASK { ${pattern} }`))]];
    }
    if (!this.run(`ASK { ${pattern} }`)) throw new Error('Nothing matches.');
    if (form === 'list') return this.select(`SELECT DISTINCT ?x { ${pattern} }`, 'x').map((name) => [name]);
    if (form in AGGREGATES) return [this.select(`SELECT (${AGGREGATES[form]} AS ?a) { ${pattern} }`, 'a')];

    const [, end, size = '1'] = /^(most|least|more|less|top|bottom)(?: (\d+))?$/.exec(form)!;
    const query = `SELECT DISTINCT ?x ?v { ${pattern} } ORDER BY ${/most|more|top/.test(end) ? 'DESC' : 'ASC'}(?v)`;
    const [names, values] = ['x', 'v'].map((variable) => this.select(query, variable));
    const kept = values.lastIndexOf(values[Number(size) - 1]) + 1;
    if (names.length <= kept || (kept !== Number(size) && size !== '1')) throw new Error('A tie, or too few to rank.');
    return names.slice(0, kept).map((name) => [name]);
  }

  private run(query: string): ReturnType<Store['query']> {
    return this.store.query(`PREFIX : <${BASE}> ${query}`);
  }

  private select(query: string, variable: string): string[] {
    const rows = this.run(query) as Map<string, Term>[];
    return rows.map((row) => row.get(variable)!.value).map((value) => this.names.get(value) ?? value);
  }
}
