import { Random } from '../../models/dataset/random.js';
import type { File } from '../operations.js';

/** A number, or an ISO date, with the way that a file spells it. */
export interface Literal {
  value: number | string;
  written: string;
}

/** A string is a thing's name. */
export type Value = string | Literal;

export interface Statement {
  object: Value;
  /** An undefined one is not stated. */
  qualifiers: Record<string, Value | undefined>;
}

export interface Thing {
  name: string;
  type: string;
  facts: Record<string, Value | Statement[] | undefined>;
}

/** What a generator makes. */
export interface World {
  things: Thing[];
  /** Each type's parent. */
  parents?: Record<string, string>;
  /** How a user would bring it. */
  sources: File[];
  ontology: { ontology?: string; ontologyFiles?: File[] };
}

export type Fact = Statement & { subject: Thing; predicate: string };

export const factsOf = (things: Thing[]): Fact[] =>
  things.flatMap((subject) =>
    Object.entries(subject.facts).flatMap(([predicate, value]) =>
      (Array.isArray(value) ? value : value ? [{ object: value, qualifiers: {} }] : []).map((statement) => ({
        ...statement,
        subject,
        predicate,
      })),
    ),
  );

export const qualifiersOf = ({ qualifiers }: Statement): [string, Value][] =>
  Object.entries(qualifiers).filter((entry): entry is [string, Value] => entry[1] !== undefined);

export const spell = (value: Value): string => (typeof value === 'string' ? value : value.written);

export const words = (list: string): string[] => list.split(', ');

const FIRST_NAMES = words(
  'Ada, Bruno, Carla, Dmitri, Elif, Farid, Greta, Hugo, Imani, Jonas, Keiko, Luca, Maren, Nikhil, Olga, Pablo, Rania, Stefan, Tilda, Umar, Vera, Wendel, Yara, Zoltan',
);
const LAST_NAMES = words(
  'Abara, Brandt, Castell, Dunmore, Eklund, Ferraz, Gallo, Haddad, Ivanek, Jessop, Kovari, Lindqvist, Moreau, Nakai, Oyelar, Petrak, Quill, Rostan, Sandoval, Thorne, Ulrich, Varga, Whitlow, Zeman',
);
const DAY_MS = 86_400_000;
const inWords = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

/** Seeded values for the generators. */
export class Maker extends Random {
  private people?: string[];

  /** Distinct names of two parts. */
  names(count: number, firsts: string, seconds: string): string[] {
    return this.sample(
      words(firsts).flatMap((first) => words(seconds).map((second) => `${first} ${second}`)),
      count,
    );
  }

  /** Names that this maker has not given before. */
  persons(count: number): string[] {
    return (this.people ??= this.names(Infinity, FIRST_NAMES.join(', '), LAST_NAMES.join(', '))).splice(0, count);
  }

  oneOf(list: string): string {
    return this.pick(words(list));
  }

  /** A multiple of `step`. In `pattern`, `#` stands for its digits, and `#,` for them in groups. */
  number(low: number, high: number, step = 1, pattern = '#'): Literal {
    const value = Number((this.between(Math.round(low / step), Math.round(high / step)) * step).toFixed(3));
    return {
      value,
      written: pattern.replace(/#,?/, (mark) => (mark === '#' ? String(value) : value.toLocaleString('en'))),
    };
  }

  /** A day in these years. */
  day(first: number, last: number, style: 'iso' | 'words' = 'iso'): Literal {
    const date = new Date(this.between(Date.UTC(first, 0, 1) / DAY_MS, Date.UTC(last, 11, 31) / DAY_MS) * DAY_MS);
    const value = date.toISOString().slice(0, 10);
    return { value, written: style === 'iso' ? value : inWords.format(date) };
  }

  /** Missing one time in twenty-five. */
  mostly<Item>(item: Item): Item | undefined {
    return this.chance(0.04) ? undefined : item;
  }

  /** Terms that follow one another between 2010 and 2025. The last has not ended. */
  terms(objects: string[], [start, end]: [string, string]): Statement[] {
    const years = this.sample([2010, 2012, 2014, 2016, 2018, 2020, 2022, 2024], objects.length).sort();
    const days = years.map((year) => this.day(year, year + 1));
    return objects.map((object, at) => ({ object, qualifiers: { [start]: days[at], [end]: days.at(at + 1) } }));
  }
}
