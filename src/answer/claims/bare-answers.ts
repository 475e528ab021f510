import { literalKind, parseLiteral } from '../../graph/literal.js';
import { quoted } from '../../runtime/user-error.js';
import { operandsOf } from '../compute/computation.js';
import type { Knowledge } from '../knowledge.js';
import { DEFAULT_ROUNDS, solve, type Solution } from '../solve.js';
import { acceptedOf, type Verdict } from '../verdict.js';
import { isTrueOf, valuesOfNode } from './amounts.js';
import type { Finding } from './claim.js';
import type { Mention } from './mentions.js';
import { isGlue } from './glue.js';
import type { Statement } from './statement.js';

const FRAMING = /^(?:answers?|would|think|believe|sure|course|correct|right|following|here|list|exactly|currently)$/;
const MAX_OPERANDS = 10_000;

/** Judges what states no fact of its own, such as "It was Ann." or "Twelve.", as an answer to the question. */
export class BareAnswers {
  private solution?: Promise<Solution>;

  constructor(
    private readonly question: Statement,
    private readonly knowledge: Knowledge,
  ) {}

  /** Undefined unless the statement has only the question's words around its names and values. */
  async findings(statement: Statement): Promise<Finding[] | undefined> {
    const asked = new Set(this.question.words.map(({ text }) => text));
    const isAsked = ({ text, nodes }: Mention): boolean =>
      this.question.mentions.some((one) => one.text === text || one.nodes.some((node) => nodes.includes(node)));
    const answers = statement.mentions.filter((mention) => !isAsked(mention));
    const isBare = statement.words.every(({ text }) => isGlue(text) || FRAMING.test(text) || asked.has(text));
    const repeats = statement.mentions.some(isAsked);
    if (!isBare || statement.isNegated || answers.length === 0) return undefined;
    const { computation } = await this.solve();
    // A sentence with both names may have turned them round, and the checker reads that better.
    if ((repeats || computation?.value) && !(computation?.value && answers.length === 1 && answers[0].amount))
      return undefined;
    return Promise.all(answers.map((mention) => this.onAnswer(mention)));
  }

  private solve(): Promise<Solution> {
    const asked = { question: this.question.segment.reading, maxRounds: DEFAULT_ROUNDS, proposer: 'NETWORK' } as const;
    return (this.solution ??= solve(this.knowledge, asked, { signal: new AbortController().signal }));
  }

  /** The "yes" or "no" that a statement opens with. */
  async onReply(statement: Statement): Promise<Finding[]> {
    const word = statement.reply;
    if (!word) return [];
    const { computation, rounds, text, reason } = await this.solve();
    if (computation?.plan.kind !== 'YES_NO') return [];
    const status = computation.value === String(word.text === 'yes') ? 'SUPPORTED' : 'CONTRADICTED';
    const paths = rounds[0].slice(0, 10).flatMap((verdict) => verdict.paths);
    return [
      {
        mention: { ...word, nodes: [], isSoft: false },
        said: [],
        status,
        reason: `The graph says ${text!.toLowerCase()}. ${reason}`,
        paths,
      },
    ];
  }

  private async onAnswer(mention: Mention): Promise<Finding> {
    const { snapshot, select } = this.knowledge;
    const { computation, rounds, text, reason, truncated, disagreements } = await this.solve();
    const found = { mention, said: [] };
    let accepted: Verdict[] = acceptedOf(rounds.flat());
    const paths = accepted.slice(0, 10).flatMap((verdict) => verdict.paths);
    if (computation?.value) {
      const { value, unit, plan } = computation;
      const stated = { ...parseLiteral(value, /^\d{4}-/.test(value) || plan.ranking ? undefined : 'number')!, unit };
      const isTrue = isTrueOf(
        mention.amount!,
        literalKind(stated.datatype) === 'time' ? valuesOfNode(stated) : [stated],
      );
      return {
        ...found,
        paths,
        reason: `The graph gives ${text}. ${reason}`,
        status: isTrue ? 'SUPPORTED' : isTrue === false ? 'CONTRADICTED' : 'UNCHECKED',
      };
    }
    if (computation && truncated) {
      const all = await operandsOf(computation, { ...this.knowledge, select: select! });
      accepted = Array.from({ length: Math.min(MAX_OPERANDS, all.length) }, (_, at) => all.at(at));
    }
    const isIt = ({ node }: Verdict): boolean =>
      mention.amount
        ? isTrueOf(mention.amount, valuesOfNode(snapshot.nodes[node!])) === true
        : mention.nodes.includes(node!);
    const own = accepted.find(isIt);
    if (own)
      return {
        ...found,
        status: 'SUPPORTED',
        paths: own.paths,
        reason: disagreements.length > 0 ? reason : own.reason,
      };
    if (!text) return { ...found, paths: [], status: mention.isSoft ? 'UNCHECKED' : 'NOT_IN_GRAPH', reason };
    return {
      ...found,
      paths,
      status: computation?.plan.ranking ? 'CONTRADICTED' : 'NOT_IN_GRAPH',
      reason: `The graph answers ${quoted(text)}.`,
    };
  }
}
