import { maxBy, take, unique, uniqueBy } from '../runtime/collections.js';
import { ambiguityIn, guessesIn } from './namesakes.js';
import { hasEnglishPredicates, isReadable } from './english/language.js';
import { doubtAbout, obstacleIn, type Finding } from './forms.js';
import type { Scores } from './network.js';
import { firstPath, type Path } from './paths.js';
import { datesOf } from './period.js';
import { relationText } from './relation-text.js';
import type { Route } from './route.js';
import { ScoredRoutes } from './scored-routes.js';
import type { Support, SupportFinder } from './support.js';
import type { Verdict } from './verdict.js';

/** An answer to judge, with the nodes that it may name. */
export interface Proposal {
  answer: string;
  nodes: readonly number[];
}

type Judgement = Omit<Verdict, 'answer'>;

const PATHS_PER_TOPIC = 2;
/** The chance that a name with a typo, or a part of a name, was taken for the wrong entity. */
const GUESS_RISK = 0.05;
const NODES_PROBED = 20;

/** One reading of a question over one graph, with every route scored. It ranks nodes, and judges answers. */
export class Inquiry extends ScoredRoutes {
  private obstacle?: { reason?: string };

  constructor(
    private readonly scores: Scores,
    private readonly finder: SupportFinder,
    private readonly threshold: number,
  ) {
    super(scores.subgraph, scores.logits);
  }

  /** The facts say of some believable answer whether it meets the condition that was set aside. */
  async decidesCondition(): Promise<boolean> {
    for (const node of this.likely.slice(0, NODES_PROBED)) {
      const { objection } = await this.finder.find(this.believable(this.reaching(node)), node);
      if (!objection || objection.risk !== undefined) return true;
    }
    return false;
  }

  async judge(proposals: Proposal[]): Promise<Verdict[]> {
    const nodes = unique(proposals.flatMap((proposal) => proposal.nodes));
    const reaching = nodes.map((node) => this.reaching(node));
    const risks = await this.scores.risksOf(nodes.map((node, at) => ({ node, routes: reaching[at].flat() })));
    const judged = new Map<number, Judgement>();
    for (const [at, node] of nodes.entries()) judged.set(node, await this.judgeNode(node, reaching[at], risks[at]));
    return proposals.map(({ answer, nodes: namesakes }) => ({
      answer,
      ...(maxBy(
        namesakes.map((node) => judged.get(node)!),
        ({ risk }) => -(risk ?? 0.5),
      ) ?? { status: 'NOT_IN_GRAPH', paths: [] }),
    }));
  }

  private async judgeNode(node: number, reaching: Route[][], scored: number): Promise<Judgement> {
    const routes = this.believable(reaching);
    const isLikely = scored <= this.threshold && routes.every(({ length }) => length > 0);
    const support: Support = isLikely
      ? await this.finder.find(routes, node)
      : { paths: routes.flatMap((own) => firstPath(own, node)) };
    const evidence = { node, paths: this.shown(support, routes, node) };
    const obstacle = this.findObstacle() ?? this.unreadable(support.paths);
    if (obstacle) return { ...evidence, status: 'UNVERIFIABLE', reason: obstacle };
    if (!isLikely) {
      const reason = scored <= this.threshold ? 'No path leads to it from every topic.' : undefined;
      return { ...evidence, status: 'FLAGGED', risk: reason ? 0.5 : scored, reason };
    }
    const doubt = support.objection ?? doubtAbout(this.subgraph.question, this.findingOf(support.paths, node));
    if (doubt) return { ...evidence, ...doubt, status: doubt.risk === undefined ? 'UNVERIFIABLE' : 'FLAGGED' };
    const reason = guessesIn(this.subgraph, support.paths);
    const risk = reason ? scored + GUESS_RISK * (1 - scored) : scored;
    return { ...evidence, status: risk > this.threshold ? 'FLAGGED' : 'SUPPORTED', risk, reason };
  }

  /** Why no answer to this question can be judged. */
  private findObstacle(): string | undefined {
    const find = (): string | undefined => {
      const { question } = this.subgraph;
      const [best] = this.routes;
      const [node] = best.sample;
      return obstacleIn(question, this.findingOf(firstPath([best], node), node)) ?? ambiguityIn(this);
    };
    return (this.obstacle ??= { reason: find() }).reason;
  }

  /** In a graph of foreign predicates or bare ids, only those that the question spells out can be judged. */
  private unreadable(paths: Path[]): string | undefined {
    const { snapshot, question } = this.subgraph;
    if (hasEnglishPredicates(snapshot.links)) return undefined;
    const isRead = (word: string): boolean => isReadable(word) || question.words.some(({ text }) => text === word);
    const isJudged = paths.length > 0 && this.wordsAlong(paths).every(isRead);
    return isJudged ? undefined : "The verifier reads English only, and the graph's predicates are not English words.";
  }

  private wordsAlong(paths: Path[]): string[] {
    const relations = paths
      .flatMap(({ route }) => route.steps)
      .map((step) => this.subgraph.snapshot.links.relationOf(step));
    return relations.map(relationText).flatMap(({ own, context }) => [...context, ...own]);
  }

  /** Beside each topic's best route, only routes that are believable on their own speak for an answer. */
  private believable(reaching: Route[][]): Route[][] {
    return reaching.map((routes) => routes.filter((route, at) => at === 0 || this.logitOf(route) > 0));
  }

  private shown({ paths }: Support, routes: Route[][], node: number): Verdict['paths'] {
    const { keys } = this.subgraph.snapshot;
    // Another route's first path may rest on a statement that the checks would rule out.
    const further =
      paths.length > 1
        ? []
        : routes
            .flat()
            .slice(0, PATHS_PER_TOPIC)
            .filter((route) => route !== paths[0].route);
    const all = [...paths, ...further.flatMap((route) => firstPath([route], node))];
    const steps = all.map(({ hops }) => hops.map(({ triple, qualifier }) => ({ triple: keys[triple], qualifier })));
    return uniqueBy(steps, (path) => JSON.stringify(path));
  }

  private findingOf(paths: Path[], node: number): Finding {
    const { snapshot } = this.subgraph;
    const routes = paths.map(({ route }) => route);
    const fits = (other: number): boolean => other !== node && routes.every((route) => route.reaches(other));
    return {
      words: this.wordsAlong(paths),
      hasRivals: take(routes[0].sample, 2000).some(fits),
      label: snapshot.nodes[node].label,
      isDated: paths.some(({ hops }) => hops.some(({ triple }) => datesOf(snapshot, triple))),
    };
  }
}
