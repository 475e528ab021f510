import { setImmediate } from 'node:timers/promises';
import { quoted } from '../../../runtime/user-error.js';
import type { Knowledge } from '../../knowledge.js';
import { covers } from '../../question.js';
import type { Query } from '../../verifier.js';
import { readingOf } from '../describe.js';
import { measuredIn, type Plan } from '../plan.js';
import { NotComputed, UnknownWords } from '../refusal.js';
import { sortCandidates } from '../sort.js';
import { assemble } from './assemble.js';
import { Explainer } from './explain.js';
import { focusWord, isPlural } from './focus.js';
import { headsBySource, headsOf } from './heads.js';
import { governs, isIdle } from './idle.js';
import { Options, type Option } from './options.js';
import { needsBelief, probe } from './probe.js';
import { propertiesOf } from './properties.js';
import { scan } from './scan.js';
import { schemaOf, type Schema } from './schema.js';
import { search, type Choices, type Draft } from './search.js';
import type { Given, Sketch } from './sketch.js';

/** Drafts whose scores are this near are equally likely. */
const MARGIN = 0.1;
const MAX_GIVENS = 8;
const MAX_PROBES = 8;
const RIVALS_TRIED = 4;

/** Reads a question as a plan, by the words of the graph's own types and predicates. Every word must be accounted for. */
export class Planner {
  readonly explainer: Explainer;
  readonly focus: number | undefined;
  private planned?: Promise<Plan>;

  private constructor(
    readonly question: string,
    readonly sketch: Sketch,
    readonly schema: Schema,
    private readonly knowledge: Knowledge,
  ) {
    this.explainer = new Explainer(sketch, schema);
    this.focus = focusWord(this.explainer);
  }

  /** Undefined for a graph on which nothing is computed, and for a topic that the question does not name. */
  static async of({ question, topics }: Query, knowledge: Knowledge): Promise<Planner | undefined> {
    if (!knowledge.select || knowledge.snapshot.tripleCount === 0) return undefined;
    const schema = await schemaOf(knowledge);
    const given = (topics ?? []).map((name) => knowledge.snapshot.named(name));
    const sketch = await scan(question, schema, given.flat());
    const named = [
      ...sketch.givens.flatMap(({ names = [], test }) => [...names.flat(), ...(test?.reference ?? [])]),
      ...(sketch.candidate ?? []),
    ];
    return given.every((nodes) => nodes.some((node) => named.includes(node)))
      ? new Planner(question, sketch, schema, knowledge)
      : undefined;
  }

  /** It asks for several things of a kind. */
  get asksForList(): boolean {
    const { words, givens, focus } = this.sketch;
    const isTerse = (focus.from === 0 && givens.length > 1) || words[focus.from - 1]?.text === 'every';
    return isTerse || (this.focus !== undefined && isPlural(words[this.focus].text));
  }

  plan(): Promise<Plan> {
    return (this.planned ??= this.read());
  }

  private async read(): Promise<Plan> {
    const { sketch, schema, focus } = this;
    if (sketch.givens.length > MAX_GIVENS) throw new NotComputed(`It has more than ${MAX_GIVENS} conditions.`);
    const all = await this.choices();
    const probed = new Set<Option[]>();
    const found = new Map<Choices, Draft[]>();
    for (const choices of all) found.set(choices, await search(choices, sketch, focus));
    const ranked = (): Draft[] => [...found.values()].flat().sort((a, b) => b.score - a.score);
    while (probed.size < MAX_PROBES) {
      const next = this.firstDoubt(this.nearBest(ranked()), found, probed);
      if (!next) break;
      probed.add(next.options);
      await probe(next.option, next.options, next.draft, this.explainer, this.knowledge.verifier);
      found.set(next.choices, await search(next.choices, sketch, focus));
    }
    const [best, ...rivals] = this.nearBest(ranked());
    if (!best) throw this.notUnderstood(all);
    const unknown = this.unexplained(best);
    if (unknown.length > 0) throw this.unknownWords(unknown);
    if (probed.size === MAX_PROBES) throw new NotComputed('It can be read in too many ways.');
    const plan = await assemble(best, sketch, schema);
    for (const rival of rivals.filter((draft) => this.unexplained(draft).length === 0).slice(0, RIVALS_TRIED)) {
      const other = await assemble(rival, sketch, schema);
      if (!(await this.agree(plan, other)))
        throw new NotComputed(
          `It can be read in two ways. ${[plan, other].map((one) => readingOf(one, schema.snapshot)).join(' Or: ')}`,
        );
    }
    return plan;
  }

  private async choices(): Promise<Choices[]> {
    const { sketch, explainer } = this;
    const options = new Options(explainer, this.knowledge.verifier.encoder.embed);
    // "How many seats do they have" adds up, where seats are a number.
    const adding: Given = { span: { from: sketch.focus.from, to: sketch.focus.from }, measure: { aggregate: 'SUM' } };
    const mayAdd = sketch.asks === 'how many' && !sketch.isFormer && !sketch.givens.some(({ measure }) => measure);
    const all: Choices[] = [];
    const tables = await headsBySource(explainer, this.focus, this.knowledge);
    for (const givens of mayAdd ? [sketch.givens, [...sketch.givens, adding]] : [sketch.givens]) {
      for (const head of [...headsOf(explainer, this.focus, givens), ...tables]) {
        await setImmediate();
        const ways = await options.waysFrom(head);
        const own = await Promise.all(givens.map((given) => options.of(given, head, ways)));
        all.push({ head, options: own, properties: propertiesOf(ways, explainer) });
      }
    }
    return all;
  }

  /** An option of one of the best drafts that the network has still to be asked about, among its rivals. */
  private firstDoubt(
    near: Draft[],
    found: Map<Choices, Draft[]>,
    probed: Set<Option[]>,
  ): { draft: Draft; choices: Choices; option: Option; options: Option[] } | undefined {
    for (const draft of near) {
      const [choices] = [...found].find(([, drafts]) => drafts.includes(draft))!;
      for (const option of draft.options) {
        const options = choices.options.find((own) => own.includes(option));
        if (options && option.way && !probed.has(options) && this.isInDoubt(option, draft, near))
          return { draft, choices, option, options };
      }
    }
    return undefined;
  }

  private nearBest(drafts: Draft[]): Draft[] {
    return drafts.filter(({ score }) => score > drafts[0].score - MARGIN);
  }

  private unexplained(draft: Draft): number[] {
    const { sketch } = this;
    return sketch.free.filter((at) => !draft.owners.has(at) && !isIdle(at, sketch) && !governs(at, draft, sketch));
  }

  private isInDoubt(option: Option, draft: Draft, near: Draft[]): boolean {
    const isBeside = (at: number): boolean =>
      !draft.owners.has(at) && (option.given.measure !== undefined || this.explainer.nearness(at, option.given) > 0.75);
    const isTied =
      option.given.names && near.some((rival) => rival.head === draft.head && !rival.options.includes(option));
    return Boolean(isTied) || needsBelief(option, draft.head, this.explainer) || this.sketch.free.some(isBeside);
  }

  private async agree(a: Plan, b: Plan): Promise<boolean> {
    if (JSON.stringify(a) === JSON.stringify(b)) return true;
    // An amount is the same from either end of its facts.
    const isAmount = !['RANKING', 'LIST', 'COUNT', 'YES_NO'].includes(a.kind);
    const [one, other] = await Promise.all(
      [a, b].map(async ({ things }) => {
        const { passing, measured } = await sortCandidates(things, this.schema);
        return isAmount
          ? [...measured.values()]
              .flat()
              .map(({ triple }) => triple)
              .sort()
          : passing;
      }),
    );
    const essence = ({ kind, things, ranking }: Plan): string =>
      JSON.stringify([kind, ranking, measuredIn(things)?.predicate]);
    return essence(a) === essence(b) && String(one) === String(other);
  }

  private unknownWords(positions: number[]): NotComputed {
    return new UnknownWords(positions.map((at) => this.sketch.words[at].raw));
  }

  private notUnderstood(all: Choices[]): NotComputed {
    const { words, free, givens } = this.sketch;
    const meanings = all.flatMap(({ head, options, properties }) =>
      [head, ...options.flat(), ...properties].map((one) => one.meanings),
    );
    const unknown = free.filter((at) => !isIdle(at, this.sketch) && !meanings.some((some) => some.has(at)));
    const typed = all.filter(({ head }) => head.types ?? head.named);
    const loose = givens.find((_, at) =>
      (typed.length > 0 ? typed : all).every(({ options }) => options[at].every(({ way }) => way?.steps.length !== 1)),
    );
    if (unknown.length > 0) return this.unknownWords(unknown);
    const unsided = all.find(({ head }) => head.isEitherEnd)?.head.slot;
    if (unsided && givens.some(({ names }) => names))
      return new NotComputed(
        `${quoted(words[this.focus!].raw)} could mean either end of ${quoted(this.schema.snapshot.labelOf(unsided.predicate))}. Ask with the predicate's own words.`,
      );
    if (!loose)
      return new NotComputed(
        'Its form is not one that can be computed. Ask for a count, a total, an average, a ranking, a list or a yes or no.',
      );
    const phrase = words
      .filter((_, at) => covers(loose.span, at))
      .map(({ raw }) => raw)
      .join(' ');
    return new NotComputed(
      `${quoted(phrase)} was not understood: no predicate there has such values, in a unit that compares.`,
    );
  }
}
