import { isEntity } from '../graph/terms.js';
import { nameKey } from '../graph/words.js';
import { unique } from '../runtime/collections.js';
import { firstPath, type Path } from './paths.js';
import type { Topic } from './question.js';
import type { Subgraph } from './retrieve.js';
import type { ScoredRoutes } from './scored-routes.js';

const ANSWERS_TRACED = 50;
const NAMESAKES_SHOWN = 5;

function writtenAs({ question, snapshot }: Subgraph, { span, nodes }: Topic): string {
  const words = span && question.words.slice(span.from, span.to).map(({ raw }) => raw);
  return `"${words?.join(' ') ?? snapshot.nodes[nodes[0]].label}"`;
}

/** Says which entities a typo or a part of a name was taken for, so that the reader can tell if that is wrong. */
export function guessesIn(subgraph: Subgraph, paths: Path[]): string | undefined {
  const guesses = paths.flatMap(({ route, hops }) => {
    const topic = subgraph.question.topics[route.topic];
    return topic.guessed
      ? `${writtenAs(subgraph, topic)} was read as ${subgraph.snapshot.nodes[hops[0].from].label}.`
      : [];
  });
  return guesses.join(' ') || undefined;
}

/** Of a topic's namesakes, those that believable answers come from. */
export function meantBy(scored: ScoredRoutes, topic: number): readonly number[] {
  const { nodes } = scored.subgraph.question.topics[topic];
  if (nodes.length === 1) return nodes;
  const answers = scored.likely.slice(0, ANSWERS_TRACED);
  const paths = answers.flatMap((node) => firstPath(scored.reaching(node)[topic], node));
  return unique(paths.map(({ hops }) => hops[0].from));
}

/** Namesakes do no harm while only one of them has an answer, or all have the same. Otherwise this says who they are. */
export function ambiguityIn(scored: ScoredRoutes): string | undefined {
  const { snapshot, question } = scored.subgraph;
  for (const [at, topic] of question.topics.entries()) {
    const meant = meantBy(scored, at)
      .map((node) => snapshot.nodes[node])
      .filter(isEntity);
    const labels = unique(meant.map(({ label }) => label));
    // "Acme" and "ACME" are one thing spelled two ways.
    if (labels.length === meant.length && unique(labels.map(nameKey)).length <= 1) continue;
    const names = meant
      .slice(0, NAMESAKES_SHOWN)
      .map(({ label, iri }) => (labels.length < meant.length ? `${label} <${iri}>` : label));
    const choice = new Intl.ListFormat('en', { type: 'disjunction' }).format(names);
    return `${writtenAs(scored.subgraph, topic)} may be ${choice}. Say which, or give it in topics.`;
  }
  return undefined;
}
