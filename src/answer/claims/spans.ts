import { foldedWords, wordsOf } from '../../graph/words.js';
import { lemmasOf } from '../english/inflection.js';
import { verbShare } from '../english/kinship.js';
import { likeness } from '../english/likeness.js';
import type { Knowledge } from '../knowledge.js';
import type { Claim, Finding } from './claim.js';
import { nounsOf, saysMore } from './excess.js';
import { isGlue } from './glue.js';
import type { Mention } from './mentions.js';
import { mentionsOf } from './pairings.js';
import type { Reading } from './reading.js';
import type { Range } from './segments.js';
import type { Statement } from './statement.js';

/** A word or a mention that no fact accounts for. */
type Odd = Range & Pick<Mention, 'text'> & { isName?: boolean };

const within = <Item extends Range>(items: Item[], { start, end }: Range): Item[] =>
  items.filter((item) => item.start >= start && item.start < end);

const isEpithet = (word: string): boolean =>
  word.endsWith('ly') ||
  (lemmasOf(word, 'adj').length > 0 && lemmasOf(word, 'verb').length === 0 && !lemmasOf(word, 'noun')[0]?.attested);

/** Divides a statement among its findings. What no fact accounts for is left out of every verdict, as unchecked. */
export class Spans {
  private readonly known: Mention[];
  private readonly odd: Odd[];

  constructor(
    private readonly statement: Statement,
    private readonly findings: Finding[],
    private readonly reading: Reading,
    private readonly knowledge: Knowledge,
  ) {
    const said = findings.flatMap((finding) => finding.said);
    const nouns = nounsOf(said, knowledge);
    const isExplained = (word: string): boolean =>
      isGlue(word) ||
      said.some((one) => reading.isCue(word, one) || reading.isCue(word, { triple: one.triple })) ||
      nouns.some((noun) => likeness(word, noun) >= 0.7);
    this.known = statement.mentions.filter((mention) => said.some((one) => mentionsOf(one).includes(mention)));
    const isLoose = (mention: Mention): boolean =>
      !this.known.some((one) => one === mention || one.nodes.some((node) => mention.nodes.includes(node))) &&
      !findings.some((one) => one.mention === mention) &&
      !foldedWords(mention.text).every(isExplained);
    this.odd = [
      ...statement.words.filter(({ text }) => !isExplained(text)),
      ...statement.mentions
        .filter(isLoose)
        .map((mention) => ({ ...mention, isName: !mention.isSoft || mention.isDoubtful })),
    ].sort((a, b) => a.start - b.start);
  }

  async claims(): Promise<Omit<Claim, 'text'>[]> {
    const { statement, findings, odd } = this;
    const claims: Omit<Claim, 'text'>[] = [];
    let reached = statement.segment.start;
    for (const [at, finding] of findings.entries()) {
      const { mention, status, reason, paths } = finding;
      const piece = statement.pieceOf(mention);
      const isLast = !findings[at + 1] || findings[at + 1].mention.start >= piece.end;
      const whole = {
        start: Math.max(reached, piece.start),
        end: isLast ? Math.max(piece.end, mention.end) : mention.end,
      };
      const { start, end } = status === 'SUPPORTED' ? this.narrowed(whole, finding) : whole;
      const isPlain = within(odd, { start: reached, end: start }).length === 0;
      if (!isPlain) claims.push({ start: reached, end: start, status: 'UNCHECKED', paths: [] });
      claims.push({
        start: isPlain ? reached : start,
        end,
        status,
        reason,
        paths,
        ...(await this.doubtOn({ start, end }, finding)),
      });
      reached = end;
    }
    const rest = { start: reached, end: statement.segment.end };
    if (claims.length === 0 || within(odd, rest).length > 0) claims.push({ ...rest, status: 'UNCHECKED', paths: [] });
    else claims.at(-1)!.end = rest.end;
    return claims;
  }

  /** Where the predicate's own word is there, other words say more. Elsewhere they may be its paraphrase. */
  private narrowed(range: Range, { mention, said }: Finding): Range {
    const { statement } = this;
    const piece = statement.pieceOf(mention);
    const cues = statement.words.filter(({ text }) => said.some((one) => this.reading.isCue(text, one)));
    const isCued = cues.some((cue) => statement.pieceOf(cue).clause === piece.clause);
    const core = [mention, ...within([...cues, ...this.known], range)];
    const [first, last] = [Math.min(...core.map(({ start }) => start)), Math.max(...core.map(({ end }) => end))];
    const opens =
      first === mention.start && within(statement.words, { ...range, end: first }).every(({ text }) => isGlue(text));
    const isExtra = ({ start, text, isName }: Odd): boolean => {
      if (isName || isEpithet(text)) return true;
      if (start >= last) return isCued || !opens;
      if (start < first && (isCued || first < mention.start)) return true;
      // In "founded and later sold Acme", the verb beside the name is another.
      return isCued && within(cues, piece).length === 0 && (verbShare(text) ?? 0) > 0.7;
    };
    const extra = within(this.odd, range).filter(isExtra);
    const after = extra.find(({ start }) => start > mention.start);
    return {
      start: extra.findLast(({ start }) => start < mention.start)?.end ?? range.start,
      end: after ? Math.max(...core.filter(({ end }) => end <= after.start).map(({ end }) => end)) : range.end,
    };
  }

  /** In "is the CEO of Alder", the name only completes a role that the graph lacks. */
  private completesStranger(range: Range): boolean {
    const [first] = within(this.statement.words, range);
    return (
      /^(of|at|for)$/.test(first?.text ?? '') &&
      this.findings.some(({ mention }) => mention.end === range.start && mention.nodes.length === 0 && !mention.amount)
    );
  }

  private async doubtOn(range: Range, { isDirect, status, said: [fact] }: Finding): Promise<Partial<Claim>> {
    const { statement, reading } = this;
    if (status === 'SUPPORTED' && this.completesStranger(range))
      return { status: 'UNCHECKED', reason: 'It completes a name that the graph lacks.' };
    // A title with a capital is a word like any other here.
    const titles = statement.mentions.filter((one) => one.isSoft && !this.known.includes(one) && !one.amount);
    const words = [
      ...statement.words,
      ...titles.flatMap(({ text, start }) => wordsOf(text).map((word) => ({ ...word, start }))),
    ].sort((a, b) => a.start - b.start);
    if (!isDirect || fact.value || !(await saysMore(within(words, range), fact, statement, reading, this.knowledge)))
      return {};
    return {
      status: 'UNCHECKED',
      reason: `The graph has only "${reading.labelsOf(fact)[0]}" between these names, and the text may say more.`,
    };
  }
}
