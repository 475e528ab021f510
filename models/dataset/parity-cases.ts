import { findTopics } from '../../src/answer/link/find.js';
import type { Subgraph } from '../../src/answer/retrieve.js';
import { labelledGraph } from '../../src/graph/labelled-graph.js';
import { wordsOf } from '../../src/graph/words.js';

const TRIPLES = [
  { subject: 'Salt Road', predicate: 'directed by', object: 'Ana Ruiz' },
  { subject: 'Salt Road', predicate: 'film.film.starring', object: 'Omar Haddad' },
  { subject: 'Night Ferry', predicate: 'directed by', object: 'Ana Ruiz' },
  { subject: 'Night Ferry', predicate: 'release year', object: '1994' },
  {
    subject: 'Ana Ruiz',
    predicate: 'won',
    object: 'Lisbon Prize',
    qualifiers: [{ predicate: 'year', object: '1995' }],
  },
  { subject: 'Pump K4', predicate: 'feeds', object: 'Tank 9' },
];

/** One and two topics, three steps, a qualifier, and a graph so small that the deepest routes are missing. */
const QUESTIONS = [
  'Who directed Salt Road?',
  'When were the other films by the director of Salt Road released?',
  'Which film by Ana Ruiz stars Omar Haddad?',
  'When did Ana Ruiz win the Lisbon Prize?',
  'What does Pump K4 feed?',
];

/** The questions on which the shipped model and the trainer must agree. Every node is a candidate. */
export async function parityCases(): Promise<Omit<Subgraph, 'routes'>[]> {
  const snapshot = await labelledGraph(TRIPLES);
  return Promise.all(
    QUESTIONS.map(async (text) => ({ snapshot, question: (await findTopics(wordsOf(text), snapshot))[0] })),
  );
}
