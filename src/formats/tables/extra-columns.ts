import { markedDenied } from '../../graph/denial.js';
import { MAX_LABEL_LENGTH, type RawFact } from '../../graph/extraction.js';
import { parseNumber } from '../../graph/numbers.js';
import { upsert } from '../../runtime/collections.js';
import { quoted } from '../../runtime/user-error.js';
import type { Problems } from '../reader.js';
import { BadRow } from './bad-row.js';
import { holdsCodes, isPlainText, nameOf, statedIn } from './cell.js';
import { unitOf, withUnit, type ColumnUnit } from './column-unit.js';
import { whereIs, type Place } from './place.js';

/** These tell of the record: what it is called, how sure it is, where it came from, and who made it when. */
const BOOKKEEPING = new RegExp(
  [
    '^(?:#|no\\.?|nr\\.?|key|index|idx|row(?: n\\w+)?|unnamed\\b.*|weight|valid|verified|reviewed|meta ?data|meta)$',
    '\\b(?:ids?|[ug]uid|[iu]ri|url|hash|confidence|conf|probability|prob|certainty|offsets?|span|pos|char|embedding)$',
    '^(?:(?:confidence|model|extraction|similarity) )?score$|^char ',
    '^(?:sources?|provenance|evidence|references?|citation|quote|sentence|context|passage|chunk|doc|document|file|filename|page|line)' +
      '(?: (?:name|title|text|path|file|doc|document|sentence|page|number|no|index))?$',
    '^(?:created|updated|modified|added|imported|extracted|retrieved) (?:at|by)$|^(?:last )?(?:updated|modified|retrieved)(?: on)?$',
    '^(?:extractor|annotator|llm)$|^(?:subject|predicate|object|head|relation|tail) (?:start|end)$',
  ].join('|'),
);
const OF_ONE_TERM = /^(?:subject|predicate|object|head|relation|relationship|tail|source|target) /;
const NEGATED = /^(?:is )?(?:negated|negation|negative|denied)$/;
const GROUP = /^(?:properties|props|attributes)$/;
const DATED = /^(?:start|end|since|until|valid \w+)$|\bdate\b/;
const STILL_OPEN = /^(?:present|now|today|current|ongoing)$/i;

interface Extra extends ColumnUnit {
  name: string;
  role: 'bookkeeping' | 'stray' | 'unit' | 'negated' | 'qualifier';
}

function extraOf(title: string): Extra {
  const name = nameOf(title);
  const roles = [
    ['bookkeeping', BOOKKEEPING.test(name)],
    ['stray', !name || OF_ONE_TERM.test(name)],
    ['unit', /^units?$/.test(name)],
    ['negated', NEGATED.test(name)],
  ] as const;
  return { name, role: roles.find(([, fits]) => fits)?.[0] ?? 'qualifier', ...unitOf({ name, title }) };
}

/** The places of the columns that are no part of a triple. Our own export repeats its objects in `value` and `unit`. */
export function extrasAmong(titles: string[], columns: (string | undefined)[]): number[] {
  const isExport = ['value', 'unit', 'valid'].every((title) => titles.includes(title)) || titles.includes('subjectIri');
  return [...titles.keys()].filter(
    (at) => !columns[at] && !(isExport && /^(?:value|unit)$/.test(titles[at])) && (at > 0 || titles[at].trim()),
  );
}

/** Gives a triple what its row's other columns say of it. */
export class ExtraColumns {
  private readonly known = new Map<string, Extra>();
  private readonly reported = new Set<string>();

  constructor(private readonly problems: Problems) {}

  /** Throws `BadRow`. */
  add(fact: RawFact, title: string, given: unknown, place: Place): void {
    const extra = upsert(this.known, title, () => extraOf(title));
    if (extra.role === 'bookkeeping' || given === null || given === undefined) return;
    if (typeof given === 'string') return this.addCell(fact, extra, statedIn(given), place);
    for (const [key, inner] of Object.entries(given))
      this.add(fact, Array.isArray(given) ? title : GROUP.test(extra.name) ? key : `${title} ${key}`, inner, place);
  }

  private addCell(fact: RawFact, extra: Extra, value: string, place: Place): void {
    const { name, role, predicate } = extra;
    if (!value || (role === 'negated' && /^(?:false|no|n|0)$/i.test(value))) return;
    if (role === 'stray')
      return this.leaveOut(name, place, name ? 'it is about one part of the triple' : 'it has no name');
    if (Math.max(value.length, name.length) > MAX_LABEL_LENGTH)
      return this.leaveOut(
        name,
        place,
        `a value is longer than ${MAX_LABEL_LENGTH} characters. Its shorter ones were kept`,
      );
    if (role === 'negated' && /^(?:true|yes|y|1)$/i.test(value)) {
      fact.predicate = markedDenied(fact.predicate);
      return;
    }
    if (role === 'unit' && parseNumber(`${fact.object} ${value}`)?.unit) {
      fact.object += ` ${value}`;
      return;
    }
    if (/\b(?:end|until|to)\b/.test(name) && STILL_OPEN.test(value)) return;
    // Without its dates, the fact would seem to hold today.
    if (DATED.test(name) && /^[2-5]\d{4}$/.test(value))
      throw new BadRow(
        `its ${name} ${value} looks like a spreadsheet's count of days. Format it as a date, or rename the column`,
      );
    // Beside a text, a number that is no year says where the fact stands in it.
    if (/^(?:start|end)$/.test(name) && !fact.quotesRow && /^(?!(?:1\d|20)\d\d$)\d{1,5}$/.test(value)) return;
    const isText = holdsCodes(name) || isPlainText(value);
    (fact.qualifiers ??= []).push({ predicate, object: withUnit(value, extra), ...(isText && { isText }) });
  }

  private leaveOut(name: string, place: Place, cause: string): void {
    if (this.reported.has(name + cause)) return;
    this.reported.add(name + cause);
    const column = name ? `the column ${quoted(name)}` : 'a column';
    this.problems.add('LEFT_OUT', `${whereIs(place)}: ${column} was left out: ${cause}.`);
  }
}
