import { deniedRelation } from '../../graph/denial.js';
import type { Assertion, RawFact } from '../../graph/extraction.js';
import { Unreadable } from '../../runtime/text-file.js';
import { quoted } from '../../runtime/user-error.js';
import { Problems, type Content } from '../reader.js';
import { BadRow } from './bad-row.js';
import { ExtraColumns } from './extra-columns.js';
import { whereIs, type Place } from './place.js';
import { Spellings } from './spellings.js';

/** Collects what the rows of a file state. A bad row becomes a problem, and the others go on. */
export class FactRows {
  readonly problems = new Problems();
  readonly extras = new ExtraColumns(this.problems);
  readonly assertions: Assertion[] = [];
  private readonly facts: RawFact[] = [];
  private readonly spellings: Spellings;

  constructor(mayUseComma = false) {
    this.spellings = new Spellings(mayUseComma);
  }

  add(fact: RawFact, place: Place): void {
    if (!fact.quotesRow) this.heedDenial(fact, place);
    this.facts.push(fact);
    this.spellings.note(fact, place);
    for (const qualifier of fact.qualifiers ?? []) this.spellings.note(qualifier, place);
  }

  /** Runs the reading of one row, which may throw `BadRow`. */
  attempt(place: Pick<Place, 'line' | 'sheet'>, read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      this.problems.add('BAD_ROW', `${whereIs(place)} was left out: ${error.message}.`);
    }
  }

  finish(): Content {
    const { facts, assertions, problems } = this;
    if (facts.length + assertions.length === 0)
      throw new Unreadable(`it holds no triple. ${problems.list[0]?.message ?? 'Add some rows.'}`.slice(0, -1));
    this.spellings.settle(problems);
    return { facts, assertions, problems: problems.list };
  }

  private heedDenial(fact: RawFact, place: Place): void {
    const relation = deniedRelation(fact, fact.quote.text);
    if (!relation) return;
    this.problems.add(
      'DENIED_BY_TEXT',
      `${whereIs(place)}: its text denies ${quoted(fact.predicate)}, so the triple is kept as ${quoted(relation)}. If the triple is right, correct its text.`,
    );
    fact.predicate = relation;
  }
}
