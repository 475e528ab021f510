import { during } from '../../graph/interval.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { factorBetween } from '../../graph/units.js';
import { identifierWords } from '../../graph/words.js';
import { inRole } from '../../rdf/vocabulary.js';
import { dateRoleOf, type DateRole } from '../period.js';
import type { Census, Values } from './census.js';
import { measuredIn, type Link, type Plan, type Qualified, type Things } from './plan.js';
import { before, bounded, decimal, group, isDate, within, written } from './sparql-text.js';

const THING = '?thing';

/** Writes one plan as SPARQL. */
export class QueryWriter {
  private readonly names = new Map<string, number>([
    ['thing', 1],
    ['value', 1],
  ]);
  /** The measured variable, after those that tell one of its facts from another. */
  private measured: string[] = [];

  constructor(
    private readonly snapshot: Snapshot,
    private readonly census: Census,
  ) {}

  /** A ranking gives `?thing` and `?value`, a list `?thing`, and an amount `?value` and `?things`. */
  query({ kind, things, ranking }: Plan): string {
    const pattern = this.things(things, THING);
    const { dates } = measuredIn(things)?.to ?? {};
    const value = this.measured.at(-1)!;
    const facts = (): string[] =>
      group('', group(`SELECT DISTINCT ${[...new Set([THING, ...this.measured])].join(' ')} WHERE `, pattern));
    const select = (what: string, lines: string[], tail = ''): string =>
      group(`SELECT ${what} WHERE `, lines, tail).join('\n');
    if (kind === 'YES_NO' && !ranking) return group('ASK ', pattern).join('\n');
    if (kind === 'LIST') return select(`DISTINCT ${THING}`, pattern);
    if (kind === 'COUNT') return select(`(COUNT(DISTINCT ${THING}) AS ?value)`, pattern);
    if (!ranking)
      return select(
        `(${kind === 'SUM' ? 'SUM' : 'AVG'}(${value}) AS ?value) (COUNT(DISTINCT ${THING}) AS ?things)`,
        facts(),
      );
    const { by, isDescending } = ranking;
    const aggregate = {
      VALUE: `${isDescending ? 'MAX' : 'MIN'}(${dates ? `STR(${value})` : value})`,
      COUNT: `COUNT(DISTINCT ${value})`,
      SUM: `SUM(${value})`,
      AVERAGE: `AVG(${value})`,
    }[by];
    return select(
      `${THING} (${aggregate} AS ?value)`,
      by === 'SUM' || by === 'AVERAGE' ? facts() : pattern,
      ` GROUP BY ${THING} ORDER BY ${isDescending ? 'DESC' : 'ASC'}(?value)`,
    );
  }

  private variable(label: string): string {
    const name = identifierWords(label).join('_').replace(/\W/g, '').slice(0, 30) || 'x';
    const count = this.names.get(name) ?? 0;
    this.names.set(name, count + 1);
    return count === 0 ? `?${name}` : `?${name}__${count + 1}`;
  }

  private things({ types, oneOf, links }: Things, variable: string): string[] {
    const lines = oneOf ? [`VALUES ${variable} { ${oneOf.map(written).join(' ')} }`] : [];
    const isStated = types?.some((type) => this.census.stated.has(type));
    const a = isStated ? 'a|vg:statedType' : 'a';
    if (types?.length === 1) lines.push(`${variable} ${a} ${written(types[0])} .`);
    else if (types) {
      const type = this.variable('type');
      lines.push(`VALUES ${type} { ${types.map(written).join(' ')} }`, `${variable} ${a} ${type} .`);
    }
    // MINUS takes from what stands before it.
    for (const link of links.toSorted((a, b) => Number(a.isAbsent ?? 0) - Number(b.isAbsent ?? 0))) {
      const outer = this.measured;
      const pattern = this.link(link, variable);
      if (link.count) {
        const having = bounded(`COUNT(DISTINCT ${this.measured.at(-1)})`, link.count);
        lines.push(
          ...group('', group(`SELECT ${variable} WHERE `, pattern, ` GROUP BY ${variable} HAVING (${having})`)),
        );
        this.measured = outer;
      } else lines.push(...(link.isAbsent ? group('MINUS ', pattern) : pattern));
    }
    return lines;
  }

  private link(link: Link, from: string): string[] {
    const { predicate, to, qualifiers, held, heldOn } = link;
    const use = this.census.uses.get(predicate)!;
    const label = this.snapshot.labelOf(predicate);
    const isConstant = to.oneOf?.length === 1 && !to.types && to.links.length === 0 && !to.isMeasured;
    const end = isConstant ? written(to.oneOf![0]) : this.variable(link.isBackward ? `having ${label}` : label);
    const [subject, object] = link.isBackward ? [end, from] : [from, end];
    const needsStatement =
      qualifiers.length > 0 ||
      Boolean(held ?? heldOn) ||
      (Boolean(to.numbers ?? to.dates) && use.values.units.size > 1) ||
      (to.isMeasured && to.numbers && use.qualifiers.size > 0);
    const statement = needsStatement ? this.variable('statement') : '';
    const either = (nameOf: (iri: string) => string): string =>
      [predicate, ...use.twins].map((iri) => written(nameOf(iri))).join('|');
    const lines = needsStatement
      ? [
          `${subject} ${either((iri) => inRole('p', iri))} ${statement} .`,
          `${statement} ${either((iri) => inRole('ps', iri))} ${object} .`,
        ]
      : [`${subject} ${either(String)} ${object} .`];
    if (!isConstant) lines.push(...this.end(link, end, use.values, [from, statement], inRole('psv', predicate)));
    for (const qualified of qualifiers) {
      const value = this.variable(this.snapshot.labelOf(qualified.predicate));
      const values = use.qualifiers.get(qualified.predicate)!;
      lines.push(
        `${statement} <${inRole('pq', qualified.predicate)}> ${value} .`,
        ...this.end(qualified, value, values, [from, statement], inRole('pqv', qualified.predicate)),
      );
    }
    return held || heldOn ? [...lines, ...this.held(link, statement)] : lines;
  }

  private end({ to }: Qualified, end: string, values: Values, [from, statement]: string[], toUnit: string): string[] {
    const { dates, numbers, isOutside } = to;
    const lines = this.things(to, end);
    const hasOthers = (...kinds: string[]): boolean => [...values.kinds].some((kind) => !kinds.includes(kind));
    const unitOf = `${statement} <${toUnit}>/vg:unit`;
    const hasNoUnit = (): unknown => values.units.size > 1 && lines.push(`FILTER NOT EXISTS { ${unitOf} [] }`);
    let value = end;
    if (dates) {
      if (hasOthers('date', 'year')) lines.push(`FILTER (${isDate(end)})`);
      hasNoUnit();
      if (dates.from || dates.until) lines.push(`FILTER (${within(end, dates, isOutside)})`);
    } else if (numbers) {
      const hasYears = values.kinds.has('year');
      if (hasOthers('number', 'year'))
        lines.push(`FILTER (isNumeric(${end})${hasYears ? ` || DATATYPE(${end}) = xsd:gYear` : ''})`);
      let amount = hasYears ? `xsd:decimal(STR(${end}))` : end;
      const units = [...values.units].filter((unit) => factorBetween(unit, numbers.unit));
      if (!numbers.unit) hasNoUnit();
      else if (units.length > 1) {
        const [unit, factor] = [this.variable('unit'), this.variable('factor')];
        const rows = units.map((one) => `(${JSON.stringify(one)} ${decimal(factorBetween(one, numbers.unit)!)})`);
        lines.push(`${unitOf} ${unit} .`, `VALUES (${unit} ${factor}) { ${rows.join(' ')} }`);
        amount += ` * ${factor}`;
      } else if (values.units.size > 1) lines.push(`${unitOf} ${JSON.stringify(numbers.unit)} .`);
      if (amount !== end) lines.push(`BIND (${amount} AS ${(value = this.variable('amount'))})`);
      const test = bounded(value, numbers.bounds);
      if (test) lines.push(`FILTER (${isOutside ? `!(${test})` : test})`);
    }
    if (to.isMeasured) this.measured = [from, statement, value].filter(Boolean);
    return lines;
  }

  private held({ predicate, held, heldOn }: Link, statement: string): string[] {
    const lines: string[] = [];
    const dated = [...this.census.uses.get(predicate)!.qualifiers].filter(([, { kinds }]) =>
      ['date', 'year'].some((kind) => kinds.has(kind as 'date')),
    );
    const [start, end, point] = (['start', 'end', 'point'] satisfies DateRole[]).map((role) => {
      const own = dated.filter(([iri]) => dateRoleOf(this.snapshot.labelOf(iri)) === role);
      if (own.length === 0 || (heldOn && role === 'point')) return undefined;
      const variable = this.variable(role);
      const path = own.map(([iri]) => `<${inRole('pq', iri)}>`).join('|');
      const guard = own.some(([, { kinds }]) => kinds.has('thing') || kinds.has('text') || kinds.has('number'));
      lines.push(`OPTIONAL { ${statement} ${path} ${variable}${guard ? ` FILTER (${isDate(variable)})` : ''} }`);
      return variable;
    });
    const { from, until } = held ?? during(heldOn!);
    if (start && until) lines.push(`FILTER (!BOUND(${start}) || STR(${start}) < "${until}")`);
    if (end && from) lines.push(`FILTER (!BOUND(${end}) || !(${before(`STR(${end})`, from)}))`);
    const proofs = [
      start && `BOUND(${start})`,
      ...[end, point].map((date) => date && `(${within(date, { from, until })})`),
    ];
    return held ? [...lines, `FILTER (${proofs.filter(Boolean).join(' || ')})`] : lines;
  }
}
