import { Random } from '../models/dataset/random.js';
import { comparable, readQuestions, type Split } from '../models/dataset/shared-data.js';
import { unique } from '../src/runtime/collections.js';
import { readFieldGraphs } from './field-graphs.js';
import { ask, importSet, importTriples, share, spread, verify } from './operations.js';
import { withServer, type ServerProcess } from './server.js';

interface Case {
  graph: string;
  question: string;
  topic: string;
}

const random = new Random(1);

/** Two letters swapped, one dropped, one doubled or one replaced by any other, anywhere in the longest word. */
function mistyped(name: string): string | undefined {
  const [word] = (name.match(/[a-z]{5,}/gi) ?? []).sort((a, b) => b.length - a.length);
  if (!word) return undefined;
  const at = random.between(1, word.length - 2);
  const [letter, next] = [word[at], word[at + 1]];
  const middle = random.pick([next + letter, next, letter + letter + next, random.pick([...'etaoinshrdl']) + next]);
  return name.replace(word, word.slice(0, at) + middle + word.slice(at + 2));
}

/** Each gives undefined for a name that cannot be typed that way. */
const WAYS: Record<string, (one: Case) => string | undefined> = {
  'as written': ({ question }) => question,
  'lower case': ({ question }) => question.toLowerCase(),
  'last word of a two-word name': ({ question, topic }) =>
    /^[A-Z][a-z]+ [A-Z][a-z]+$/.test(topic) ? question.replace(topic, topic.split(' ')[1]) : undefined,
  'a typo': ({ question, topic }) => mistyped(topic) && question.replace(topic, mistyped(topic)!),
};

/** How often `askGraph` finds the entity that a question is about. */
export function topics(split: Split, limit: number): Promise<void> {
  return withServer(async (server) => {
    const fields: Case[] = [];
    for (const { name: graph, triples, questions } of readFieldGraphs(split)) {
      await importTriples(server, graph, triples);
      const names = unique(triples.flatMap(({ subject, object }) => [subject, object])).sort(
        (a, b) => b.length - a.length,
      );
      for (const { text: question } of questions.filter(({ tag }) => tag === 'one' || tag === 'two')) {
        const topic = names.find((name) => question.includes(name));
        if (topic) fields.push({ graph, question, topic });
      }
    }
    await importSet(server, 'metaqa');
    const metaqa = spread(readQuestions('metaqa', split), Math.min(limit, 600)).map(
      ({ question, topics: [topic] }) => ({ graph: 'metaqa', question, topic }),
    );
    for (const [name, cases] of Object.entries({ fields, metaqa })) await report(server, name, cases);
    await reportIdentities(server, split, fields);
  });
}

async function report(server: ServerProcess, name: string, cases: Case[]): Promise<void> {
  for (const [way, type] of Object.entries(WAYS)) {
    const results: { found: boolean; misled: boolean }[] = [];
    for (const one of cases) {
      const question = type(one);
      if (!question) continue;
      const answer = await ask(server, { graph: one.graph, question, maxRounds: 1 });
      const found = answer.topics.some(({ label }) => comparable(label) === comparable(one.topic));
      results.push({ found, misled: !found && answer.accepted.length > 0 });
      if (process.env.VERBOSE && !found)
        console.log(
          `    ${question} [${one.topic}] -> ${answer.topics.map(({ label }) => label)} ${answer.text ?? ''}`,
        );
    }
    console.log(
      `  ${name}, ${way}: found ${share(results, ({ found }) => found)}; answered about another entity ${share(results, ({ misled }) => misled)}`,
    );
  }
}

/** Only callers' triples can carry aliases and ids, so these go through `verifyAnswers`, and count gold answers that stand. */
async function reportIdentities(server: ServerProcess, split: Split, cases: Case[]): Promise<void> {
  const graphs = new Map(readFieldGraphs(split).map((graph) => [graph.name, graph]));
  const results: Record<string, boolean[]> = { 'by its label': [], 'by an alias': [], 'with a namesake': [] };
  for (const { graph, question, topic } of cases) {
    const { triples: plain, questions } = graphs.get(graph)!;
    const { answers } = questions.find(({ text }) => text === question)!;
    const alias = `${topic.match(/\b\w/g)!.join('').toUpperCase()}-One`;
    const triples = plain.map((triple) => ({
      ...triple,
      ...(triple.subject === topic && { subjectId: 'meant', subjectAliases: [alias] }),
      ...(triple.object === topic && { objectId: 'meant', objectAliases: [alias] }),
    }));
    const namesake = { subject: topic, subjectId: 'other', predicate: 'sung by', object: 'Ola Brekke' };
    const inputs = [
      { triples, question },
      { triples, question: question.replace(topic, alias) },
      { triples: [...triples, namesake], question },
    ];
    for (const [at, stood] of Object.values(results).entries())
      stood.push((await verify(server, { ...inputs[at], answers })).every(({ status }) => status === 'SUPPORTED'));
  }
  for (const [way, stood] of Object.entries(results))
    console.log(`  fields, ${way}: gold supported ${share(stood, Boolean)}`);
}
