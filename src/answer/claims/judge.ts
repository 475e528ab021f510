import { isBefore, today } from '../../graph/interval.js';
import { stanceOf } from '../../graph/hedges.js';
import { foldedWords, identifierWords, isFunctionWord } from '../../graph/words.js';
import { groupBy, maxBy, take, unique, uniqueBy } from '../../runtime/collections.js';
import { quoted } from '../../runtime/user-error.js';
import { closedPredicates } from '../compute/sort.js';
import { datesOfLiteral } from '../compute/read/times.js';
import { describeDisagreements, disagreementsOn } from '../disagreement.js';
import { verbShare } from '../english/kinship.js';
import type { Knowledge } from '../knowledge.js';
import { datesOf, heldDuring, isAboutThePresent } from '../period.js';
import type { EvidenceStep } from '../verdict.js';
import { areAlike, isTrueOf, valuesOfNode } from './amounts.js';
import type { Claim } from './claim.js';
import type { Mention } from './mentions.js';
import { mentionsOf, pairingsIn, type Pairing } from './pairings.js';
import { STATED, UNSTATED, type Reading, type Said } from './reading.js';
import { isGlue } from './spans.js';
import type { Statement } from './statement.js';

/** The verdict on what a statement says with one mention. */
export interface Finding extends Omit<Claim, 'text' | 'start' | 'end'> {
  mention: Mention;
  said: Said[];
}

type Scored = Pairing & { odds: number };

/** To hold a fact against a text, the checker must be surer than to let one pass. */
const CLEARLY = 2;
const SAME = 4;
const SURE = 5;
const UNDENIED = 'No fact bears the denial out.';
const MAX_RIVALS = 4;
const MAX_PAIRINGS = 40;
const MAX_FOLLOWED = 60;
const MAX_CLOZE_WORDS = 20;

/** Judges one statement. Each name and value in it must be an end of some triple that the statement says. */
export class Judge {
  private stated: Scored[] = [];
  private possible: Scored[] = [];

  constructor(
    private readonly statement: Statement,
    private readonly earlier: Mention[],
    /** The triples that the text has said so far. It grows. */
    private readonly used: Set<number>,
    private readonly reading: Reading,
    private readonly knowledge: Knowledge,
  ) {}

  async findings(): Promise<Finding[]> {
    const { statement, reading, earlier } = this;
    const pairings = pairingsIn(statement, earlier, this.knowledge.snapshot).slice(0, MAX_PAIRINGS);
    const odds = await reading.odds(statement, pairings);
    if (odds.some(Number.isNaN)) return [];
    const scored = pairings.map((pairing, at) => ({ ...pairing, odds: odds[at] })).sort((a, b) => b.odds - a.odds);
    this.possible = this.placed(scored.filter((one) => one.odds > UNSTATED || this.isAttributive(one)));
    this.stated = this.possible.filter((one) => one.odds > STATED && !one.isLoose);
    for (const one of this.stated.filter(({ odds }) => odds < SURE)) {
      // "Died in" may pass for "born in", unless the graph's own "died in" is tried beside it.
      const rival =
        statement.mentions.includes(one.object) && !one.value && (await this.rivalOf(one.object, true, true));
      if (rival && rival.odds > one.odds)
        [this.stated, this.possible] = [this.stated, this.possible].map((some) =>
          some.filter((other) => other !== one),
        );
    }
    for (const { triple } of this.stated) this.used.add(triple);

    const findings: Finding[] = [];
    const anchored = groupBy(this.stated, (one) => this.anchorOf(one));
    for (const [mention, own] of anchored) findings.push(await this.onStated(mention, own));
    const isIn = (some: Scored[], mention: Mention): boolean => some.some((one) => mentionsOf(one).includes(mention));
    const loose = statement.mentions.filter((mention) => !isIn(this.stated, mention));
    for (const mention of [...loose, ...(statement.segment.reading.endsWith(':') ? [] : this.phrases())]) {
      const finding = await this.onLoose(mention, isIn(this.possible, mention), scored);
      if (finding) findings.push(finding);
    }
    const isTold = ({ mention, said }: Finding): boolean =>
      findings.some(
        (other) =>
          other.mention !== mention &&
          !other.mention.isSoft &&
          other.said.some((one) =>
            said.length === 0
              ? one.subject === mention
              : mention.isSoft && one.triple === said[0].triple && !isIn(this.stated, mention),
          ),
      );
    return [...findings.filter((finding) => !isTold(finding)), ...this.onGaps(findings)].sort(
      (a, b) => a.mention.start - b.mention.start,
    );
  }

  /** "Acme of Oslo" and "Ann's Acme" join two names, and do not say how. */
  private isAttributive({ subject, object }: Said): boolean {
    const [first, second] = [subject, object].sort((a, b) => a.start - b.start);
    const areHere = [first, second].every((one) => this.statement.mentions.includes(one));
    return (
      areHere && /^(?:of|in|at|from|['’]s|[,(]|)$/.test(this.statement.textOf({ start: first.end, end: second.start }))
    );
  }

  /** The checker cannot tell two mentions of one name apart, so a triple goes to the one that stands nearest to its words. */
  private placed(scored: Scored[]): Scored[] {
    const { words, mentions } = this.statement;
    const distance = (one: Scored): number => {
      const cues = words.filter(({ text }) => this.reading.isCue(text, one));
      const near = mentions.includes(one.subject) ? [one.subject] : [];
      const toObject = Math.min(
        1000,
        ...(cues.length > 0 ? cues : near).map(({ start }) => Math.abs(start - one.object.start)),
      );
      return (
        toObject +
        (mentions.includes(one.subject) ? Math.abs(one.subject.start - one.object.start) / 1000 : 1) +
        1000 * Number(one.object.fit === 'aside') -
        100 * one.odds
      );
    };
    return [...groupBy(scored, ({ triple, qualifier }) => `${triple} ${qualifier}`).values()].map((same) =>
      maxBy(same, (one) => -distance(one))!,
    );
  }

  private anchorOf(said: Said): Mention {
    const { mentions } = this.statement;
    const { subject, object, value } = said;
    // In "Ann Lee wrote it and Bo Berg too", as in a list of a city's people, the object is shared.
    const isShared = this.stated.some(
      (other) =>
        other !== said &&
        !other.value &&
        (other.subject === object ||
          (other.object === object && other.subject !== subject && other.subject.start < subject.start)),
    );
    const isFree =
      mentions.includes(subject) && !this.stated.some((other) => other !== said && mentionsOf(other).includes(subject));
    return (
      value ?? (mentions.includes(object) && !(isShared && isFree && subject.start > object.start) ? object : subject)
    );
  }

  private pathOf({ triple, qualifier }: Pick<Said, 'triple' | 'qualifier'>): EvidenceStep[] {
    return [{ triple: this.knowledge.snapshot.keys.values[triple], qualifier }];
  }

  /** What the statement's hedges are, beyond those that the predicate has itself. */
  private stancesOf(mention: Mention, said?: Said): string[] {
    const { statement } = this;
    // "Acme is not, by any account, the supplier of Bo": a denial between the ends counts, if its clause has no other fact.
    const other = said && mentionsOf(said).find((one) => one !== mention && statement.mentions.includes(one));
    const clauseOf = (one: Mention): number => statement.pieceOf(one).clause;
    const [from, to] = [clauseOf(mention), other ? clauseOf(other) : clauseOf(mention)].sort((a, b) => a - b);
    const busy = new Set(
      statement.mentions.filter((one) => !one.isSoft && !(said && mentionsOf(said).includes(one))).map(clauseOf),
    );
    const pieces = statement.pieces.filter(
      ({ clause }) => clause === clauseOf(mention) || (clause >= from && clause <= to && !busy.has(clause)),
    );
    const own = said ? stanceOf(identifierWords(this.reading.labelsOf({ triple: said.triple })[0]).join(' ')) : [];
    const stances = statement.stancesOf(...pieces);
    return own.every((stance) => stances.includes(stance))
      ? stances.filter((stance) => !own.includes(stance))
      : ['unhedged'];
  }

  private async onStated(mention: Mention, said: Scored[]): Promise<Finding> {
    const { snapshot } = this.knowledge;
    const { statement } = this;
    const [best] = said;
    const found = {
      mention,
      said,
      paths: said.filter(({ odds }) => odds > best.odds - 2).map((one) => this.pathOf(one)),
    };
    const stances = this.stancesOf(mention, best);
    if (stances[0] === 'unhedged')
      return {
        ...found,
        status: 'NOT_IN_GRAPH',
        reason: `The graph has it only as ${quoted(this.reading.labelsOf(best)[0])}.`,
      };
    if (stances.some((stance) => stance !== 'negative') || statement.denials(mention) > 1)
      return {
        ...found,
        paths: [],
        status: 'UNCHECKED',
        reason: 'It is a guess, a plan, a condition or a report, and states no fact.',
      };
    const { end } = datesOf(snapshot, best.triple) ?? {};
    const wording = foldedWords(statement.wordingOf(statement.pieceOf(mention).clause));
    const isTimed = statement.mentions.some(({ amount }) =>
      amount?.readings.some(({ datatype }) => /Year|date/.test(datatype)),
    );
    const isOver =
      end !== undefined &&
      isBefore(end, today()) &&
      !isTimed &&
      isAboutThePresent(wording) &&
      said.every(({ triple }) => datesOf(snapshot, triple)?.end);
    if (
      stances.length > 0 &&
      isTimed &&
      datesOf(snapshot, best.triple) &&
      !this.stated.some(({ triple, value }) => triple === best.triple && value)
    )
      return { ...found, status: 'UNCHECKED', reason: 'It denies a fact for some time only.' };
    if (stances.length > 0 && best.odds < SURE)
      return { ...found, paths: [], status: 'NOT_IN_GRAPH', reason: UNDENIED };
    if (stances.length > 0)
      return isOver
        ? { ...found, status: 'SUPPORTED', reason: `The fact ended in ${end}.` }
        : { ...found, status: 'CONTRADICTED', reason: 'The graph has the fact that it denies.' };
    if (isOver) return { ...found, status: 'CONTRADICTED', reason: `The fact ended in ${end}.` };
    const disputes = await disagreementsOn(
      this.knowledge,
      found.paths.map(([{ triple }]) => triple),
    );
    const paths = uniqueBy(
      [...found.paths, ...disputes.flat().map((triple) => [{ triple }])],
      ([{ triple }]) => triple,
    );
    return { ...found, paths, status: 'SUPPORTED', reason: describeDisagreements(disputes, snapshot) };
  }

  /** Runs of ordinary nouns, which may stand where the graph has another value: "is an economist". */
  private phrases(): Mention[] {
    const { words } = this.statement;
    const isPlain = ({ text }: (typeof words)[0]): boolean =>
      !isFunctionWord(text) &&
      text.length > 2 &&
      (verbShare(text) ?? 0) < 0.7 &&
      !/(?:ed|ly)$/.test(text) &&
      !isGlue(text) &&
      !this.possible.some((one) => this.reading.isCue(text, one));
    const runs: Mention[] = [];
    for (const word of words.filter(isPlain)) {
      const last = runs.at(-1);
      if (last && last.end + 1 === word.start) Object.assign(last, { end: word.end, text: `${last.text} ${word.raw}` });
      else runs.push({ start: word.start, end: word.end, text: word.raw, nodes: [], isSoft: true });
    }
    return runs;
  }

  /** The triples that the statement would say, if the mention stood in the place of their object. */
  private async rivalOf(
    mention: Mention,
    onlyUnsaid: boolean,
    onlyCued = false,
  ): Promise<(Said & { odds: number }) | undefined> {
    const { snapshot } = this.knowledge;
    const { statement, reading } = this;
    const subjects = [...statement.mentions, ...this.earlier].filter((one) => one !== mention && !one.isSoft);
    const isAlike = (triple: number): boolean => {
      const values = valuesOfNode(snapshot.nodes[snapshot.objects[triple]]);
      return mention.amount ? areAlike(mention.amount, values) : values.length === 0;
    };
    const isOpen = (triple: number): boolean =>
      !this.used.has(triple) &&
      !this.possible.some((one) => one.triple === triple) &&
      !(mention.isSoft && reading.named.has(snapshot.objects[triple]));
    const isCued = (said: Said): boolean => statement.words.some(({ text }) => reading.isCue(text, said));
    const all = subjects.flatMap((subject) =>
      subject.nodes
        .flatMap((node) => uniqueBy(snapshot.outgoing(node).subarray(0, 500), (triple) => snapshot.predicates[triple]))
        .filter(
          (triple) =>
            isAlike(triple) && !mention.nodes.includes(snapshot.objects[triple]) && (!onlyUnsaid || isOpen(triple)),
        )
        .map((triple) => ({ triple, subject, object: mention })),
    );
    const cued = all.filter(isCued);
    const tried = uniqueBy(
      [...cued, ...(!onlyCued && (all.length <= MAX_RIVALS || !mention.isSoft) ? all : [])],
      ({ triple }) => triple,
    )
      .filter((said) => !foldedWords(mention.text).some((word) => reading.isCue(word, said)))
      .slice(0, MAX_RIVALS);
    const odds = await reading.odds(statement, tried);
    return maxBy(
      tried.map((said, at) => ({ ...said, odds: odds[at] })).filter((one) => one.odds > CLEARLY),
      (one) => one.odds,
    );
  }

  private async onLoose(mention: Mention, isPossible: boolean, scored: Scored[]): Promise<Finding | undefined> {
    const { statement, knowledge } = this;
    const { snapshot } = knowledge;
    const found = { mention, said: [], paths: [] };
    const timed = mention.amount && this.onTime(mention);
    if (timed) return timed;
    const isRepeated = mention.nodes.some((node) =>
      this.possible.some(({ triple }) => snapshot.subjects[triple] === node),
    );
    const isRestated =
      mention.fit !== 'whole' &&
      mention.nodes.some((node) => this.possible.some(({ triple }) => snapshot.objects[triple] === node));
    const labels = this.possible
      .flatMap(mentionsOf)
      .flatMap(({ nodes }) => nodes.flatMap((node) => foldedWords(snapshot.nodes[node].label)));
    // As the year is in "the 2004 film", of "The Salt Road (2004 film)".
    const isInLabel = mention.nodes.length === 0 && foldedWords(mention.text).every((word) => labels.includes(word));
    if (isRestated || isInLabel || mention.isDoubtful || (isRepeated && !isPossible)) return undefined;
    const refuted = scored.filter((one) => mentionsOf(one).includes(mention));
    const rival = await this.rivalOf(mention, mention.isSoft || refuted.length > 0);
    const stances = this.stancesOf(mention, rival);
    if (stances.some((stance) => stance !== 'negative')) return undefined;
    if (rival) {
      const { subject, predicate, object } = snapshot.triple(rival.triple);
      // Words that the graph lacks may be other words for its own value.
      const own = { ...mention, text: snapshot.labelOfTerm(object) };
      if (
        mention.isSoft &&
        mention.nodes.length === 0 &&
        !mention.amount &&
        stances.length === 0 &&
        (await this.reading.odds(statement, [{ ...rival, object: own }]))[0] > SAME
      )
        return undefined;
      const isClosed =
        (await closedPredicates(knowledge))(predicate, mention.amount !== undefined) &&
        !datesOf(snapshot, rival.triple);
      const reason = `The graph has ${quoted(snapshot.labelOfTerm(object))} as "${snapshot.labelOf(predicate)}" of ${snapshot.labelOfTerm(subject)}.`;
      // An unknown name may be another name of the very thing, and so proves no denial.
      const isOther = mention.nodes.length > 0 || mention.amount !== undefined;
      const status =
        !isClosed || mention.isSoft
          ? 'NOT_IN_GRAPH'
          : stances.length === 0
            ? 'CONTRADICTED'
            : isOther
              ? 'SUPPORTED'
              : 'NOT_IN_GRAPH';
      return { mention, said: [rival], paths: [this.pathOf(rival)], status, reason };
    }
    if (isPossible && stances.length > 0 && !isRepeated) return { ...found, status: 'NOT_IN_GRAPH', reason: UNDENIED };
    if (isPossible)
      return isRepeated
        ? undefined
        : {
            ...found,
            status: 'UNCHECKED',
            reason: 'The graph has a fact with these names, and it is unclear whether the text says it.',
          };
    if (mention.isSoft) return undefined;
    const isFirst = statement.mentions.find(({ isSoft }) => !isSoft) === mention;
    const far = stances.length === 0 && !isFirst && (await this.onPath(mention));
    if (far) return far;
    if (mention.nodes.length === 0)
      return {
        ...found,
        status: 'NOT_IN_GRAPH',
        reason: mention.amount
          ? `No fact has ${quoted(mention.text)} here.`
          : `The graph has nothing called ${quoted(mention.text)}.`,
      };
    // The first name is what the statement is about. It is at fault only if nothing after it is.
    const others = statement.mentions.filter((one) => one !== mention && !one.isSoft);
    const isTopic =
      isFirst && !others.some((one) => this.possible.some((pairing) => mentionsOf(pairing).includes(one)));
    const isAlone =
      others.length === 0 &&
      (this.earlier.every(({ nodes }) => nodes.some((node) => mention.nodes.includes(node))) ||
        snapshot.outgoing(mention.nodes[0]).length > 0);
    if (isTopic && (others.length > 0 || isAlone)) return undefined;
    const reason =
      refuted.length > 0
        ? `The graph joins these names only by ${quoted(this.reading.labelsOf(refuted[0])[0])}.`
        : `No fact joins ${quoted(mention.text)} to the rest.`;
    return { ...found, status: 'NOT_IN_GRAPH', reason };
  }

  /** "The founder of Acme was born in Oslo" leaves a step unnamed. Put as a question, it is one for the network. */
  private async onPath(mention: Mention): Promise<Finding | undefined> {
    const { statement, knowledge } = this;
    const { snapshot, verifier } = knowledge;
    const others = [...statement.mentions, ...this.earlier].filter((one) => one !== mention && !one.isSoft);
    const around = (node: number): number[] =>
      take(snapshot.outgoing(node), MAX_FOLLOWED).map((triple) => snapshot.objects[triple]);
    const twoOn = others.flatMap(({ nodes }) => nodes.flatMap(around).flatMap(around));
    const nodes = mention.amount
      ? unique(twoOn).filter((node) => isTrueOf(mention.amount!, valuesOfNode(snapshot.nodes[node])))
      : mention.nodes;
    if (
      nodes.length === 0 ||
      !statement.mentions.some((one) => others.includes(one) && one.nodes.length > 0) ||
      statement.words.length > MAX_CLOZE_WORDS
    )
      return undefined;
    const [before, after] = [
      { start: statement.segment.start, end: mention.start },
      { start: mention.end, end: statement.segment.end },
    ].map((range) => statement.textOf(range));
    const inquiry = await verifier.inquire({ question: `${before} what ${after}` });
    const [verdict] = 'refusal' in inquiry ? [] : await inquiry.judge([{ answer: mention.text, nodes }]);
    if (verdict?.status === 'SUPPORTED' && verdict.paths[0].length > 1) {
      const said = verdict.paths[0].map(({ triple }) => ({
        triple: snapshot.findTriple(triple)!,
        subject: others[0],
        object: mention,
      }));
      return { mention, said, status: 'SUPPORTED', paths: verdict.paths };
    }
    const reason = 'The graph joins these names by two facts, and it is unclear whether the text says those.';
    return !mention.amount && nodes.some((node) => twoOn.includes(node))
      ? { mention, said: [], paths: [], status: 'UNCHECKED', reason }
      : undefined;
  }

  /** A date that is no qualifier's own may still lie within the time of a fact, or outside it. */
  private onTime(mention: Mention): Finding | undefined {
    const { statement } = this;
    const date =
      mention.amount!.relation === 'is' && mention.amount!.readings.find(({ datatype }) => /Year|date/.test(datatype));
    const dated = this.stated.filter(({ triple, value }) => !value && datesOf(this.knowledge.snapshot, triple));
    const near = maxBy(dated, (one) => -Math.abs(this.anchorOf(one).start - mention.start));
    if (!date || !near || statement.isNegated) return undefined;
    const holds = heldDuring(datesOf(this.knowledge.snapshot, near.triple)!, datesOfLiteral(date));
    const isAt = /^(?:in|during|on)$/.test(statement.words.findLast(({ end }) => end <= mention.start)?.text ?? '');
    const isEvent = statement.words.some(({ text }) =>
      /^(?:join|bec[ao]m|start|beg[ai]n|left|leav|quit|resign|retir|appoint|hire|took|end|stepp)/.test(text),
    );
    const found = { mention, said: [near], paths: [this.pathOf(near)] };
    if (holds === false)
      return { ...found, status: 'CONTRADICTED', reason: `The fact's dates rule out ${quoted(mention.text)}.` };
    return holds && isAt && !isEvent ? { ...found, status: 'SUPPORTED' } : undefined;
  }

  /** Two true things joined by a third that no fact bears out: "Ann, of Oslo, founded Acme, which is in Rome." */
  private onGaps(findings: Finding[]): Finding[] {
    const { statement } = this;
    const groups = new Map<Mention | number, Set<Mention | number>>();
    for (const pairing of this.possible) {
      const { subjects, objects } = this.knowledge.snapshot;
      const members = [
        ...mentionsOf(pairing),
        subjects[pairing.triple],
        ...(pairing.object.amount ? [] : [objects[pairing.triple]]),
      ];
      const group = new Set(members.flatMap((one) => [...(groups.get(one) ?? [one])]));
      for (const one of group) groups.set(one, group);
    }
    const joined = statement.mentions.filter((mention) => groups.has(mention) && !mention.isSoft);
    return joined.flatMap((mention, at) => {
      if (
        at === 0 ||
        joined.slice(0, at).some((one) => groups.get(one) === groups.get(mention)) ||
        findings.some((one) => one.mention === mention)
      )
        return [];
      const between = statement.textOf({ start: joined[at - 1].end, end: mention.start });
      const isObject = /^\s*(?:[,(]|which|who|that)/.test(
        statement.textOf({ start: mention.end, end: statement.segment.end }),
      );
      if (/[;|]|\b(?:but|while|whilst|whereas)\b/.test(between) || (/\band\b|,/.test(between) && !isObject)) return [];
      return {
        mention,
        said: [],
        paths: [],
        status: 'NOT_IN_GRAPH',
        reason: `No fact joins ${quoted(mention.text)} to what comes before it.`,
      };
    });
  }
}
