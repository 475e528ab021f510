import type { Random } from '../../models/dataset/random.js';
import { groupBy, maxBy, unique, uniqueBy, upsert } from '../../src/runtime/collections.js';
import type { Edit } from './changes.js';
import { labelsOf, mentionsIn, spellingsOf, type Mention } from './mentions.js';
import type { Text } from './texts.js';

interface Name extends Mention {
  /** Its predicates in its row, each with the side that it stands on. */
  roles: string[];
  /** What must agree for one name to stand in another's place: its article and its case. */
  grammar: string;
}

/** The roles of people and of bodies. Places are left out: what lies in a town also lies in its country. */
const KINDS = [
  /direct(?:or|ed)|writ(?:er|ten)|author|starring|edit(?:or|ing)|producer|composer|cinematograph|creator|leader(?:Name)?$|manager|coach|chairman|spouse|advis[oe]r|student|influenced|founder|architect$|discoverer|commander|president|successor|predecessor|keyPerson|mayor|designer|illustrator|translator|captain/i,
  /builder|owner|operator|manufacturer|publisher|distributor|company|almaMater|employer|affiliation|label|tenant|sponsor|developer/i,
];
const LIST_GAP = 12;

/** Edits that put another entity of the same role in the place of one that a text names. */
export class EntityEdits {
  private readonly byRole: Map<string, { role: string; name: Name }[]>;
  /** The labels that any row joins to a label. */
  private readonly neighbours = new Map<string, Set<string>>();

  constructor(texts: Text[]) {
    const all = texts.flatMap(namesIn).flatMap((name) => name.roles.map((role) => ({ role, name })));
    const distinct = uniqueBy(all, ({ role, name }) => `${role} ${name.grammar} ${name.label}`);
    this.byRole = groupBy(distinct, ({ role }) => role);
    for (const { subject, object } of texts.flatMap(({ triples }) => triples)) {
      upsert(this.neighbours, subject, () => new Set()).add(object);
      upsert(this.neighbours, object, () => new Set()).add(subject);
    }
  }

  /** The newcomer is joined to nothing of this row in any row, so it is neither a synonym nor a second true value. */
  fromOtherRows(row: Text, random: Random): Edit[] {
    const labels = labelsOf(row);
    const isStranger = (other: Name): boolean =>
      !row.text.toLowerCase().includes(other.written.toLowerCase()) &&
      labels.every((label) => !areAlike(label, other.label) && !this.neighbours.get(label)!.has(other.label));
    return namesIn(row).flatMap((name) => {
      const others = this.peersOf(name).filter((other) => other.grammar === name.grammar && isStranger(other));
      // One that shares more roles is likelier to be the same kind of thing.
      const alike = [...groupBy(others, ({ label }) => label).values()];
      const best = maxBy(random.sample(alike), ({ length }) => length);
      return best ? { ...name, written: best[0].written } : [];
    });
  }

  /** An object takes the place of another of its kind, whose predicate it does not have. */
  fromSameRow(row: Text): Edit[] {
    const names = namesIn(row);
    const areOfOneKind = (a: Name, b: Name): boolean =>
      KINDS.some((kind) =>
        [a, b].every(({ roles }) => roles.some((role) => role.startsWith('object') && kind.test(role))),
      );
    const areApart = (a: Name, b: Name): boolean =>
      Math.max(a.start - b.end, b.start - a.end) > LIST_GAP &&
      !areAlike(a.label, b.label) &&
      !this.neighbours.get(a.label)!.has(b.label) &&
      !a.roles.some((role) => b.roles.includes(role));
    return names.flatMap((name) =>
      names
        .filter((other) => other.grammar === name.grammar && areApart(name, other) && areOfOneKind(name, other))
        .map(({ written }) => ({ ...name, written })),
    );
  }

  private peersOf({ roles }: Name): Name[] {
    return unique(roles).flatMap((role) => this.byRole.get(role)!.map(({ name }) => name));
  }
}

function areAlike(a: string, b: string): boolean {
  const [one, other] = [a, b].map((label) => spellingsOf(label).at(-1)!.toLowerCase());
  return one.includes(other) || other.includes(one);
}

/** The names that a text has once, and not as a part of a longer name. */
function namesIn(row: Text): Name[] {
  const mentions = mentionsIn(row);
  return mentions.flatMap((mention) => {
    const { label, written, start, end } = mention;
    const [before, after] = [row.text.slice(0, start), row.text.slice(end)];
    const isPart = /\b(?!(?:The|An?|In|At|On|From|With|Both)\b)\p{Lu}\p{L}*\.? $/u.test(
      before.replace(/\p{L}{4}\. $/u, ''),
    );
    if (isPart || /^ [\p{Lu}\d]/u.test(after) || mentions.filter((one) => one.label === label).length > 1) return [];
    const roles = row.triples.flatMap((triple) =>
      (['subject', 'object'] as const)
        .filter((side) => triple[side] === label)
        .map((side) => `${side} ${triple.predicate}`),
    );
    const article = /\b(the|an?) [*"]*$/i.exec(before)?.[1].toLowerCase();
    return { ...mention, roles, grammar: `${article} ${/^\p{Ll}/u.test(written)}` };
  });
}
