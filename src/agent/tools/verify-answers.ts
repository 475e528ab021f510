import { z } from 'zod';
import { JUDGEMENT } from '../../client/fragments.js';
import { graphql } from '../../client/graphql.js';
import { fact, factsAlong, PATH } from '../facts.js';
import { defineTool, graphName, sourceNames, summary, versionNumber } from '../tool.js';
import { verdict, verdictOf } from '../verdicts.js';

const VERIFY = graphql(
  `
    query VerifyAnswers($input: VerifyAnswersInput!, $quotes: Int = 1) {
      verifyAnswers(input: $input) {
        verdicts {
          ...Judgement
          paths {
            ...Path
          }
        }
      }
    }
  `,
  [JUDGEMENT, PATH],
);

const MAX_ANSWERS = 50;
const MAX_FACTS = 30;

export const verifyAnswers = defineTool({
  name: 'verify_answers',
  title: 'Verify answers',
  description:
    'Judges short answers to one question against a knowledge graph, each with a verdict and a risk. Use it for names, dates or numbers that came from anywhere else. For sentences, use `verify_text`.',
  input: z.strictObject({
    graph: graphName,
    question: z.string().min(1).describe('In English, naming an entity.'),
    answers: z.array(z.string()).min(1).max(MAX_ANSWERS).describe('One name, date or number each.'),
    sources: sourceNames,
    version: versionNumber,
  }),
  output: z.object({
    summary,
    verified: z.boolean().describe('Every answer is SUPPORTED.'),
    verdicts: z.array(verdict).describe('In the order of the answers.'),
    evidence: z.array(fact).describe(`For the SUPPORTED answers. At most ${MAX_FACTS}.`),
  }),
  async run(api, input) {
    const { verdicts } = (await api.request(VERIFY, { input })).verifyAnswers;
    const supported = verdicts.filter(({ status }) => status === 'SUPPORTED');
    const verified = supported.length === verdicts.length;
    return {
      summary: verified
        ? 'VERIFIED: the graph supports every answer given. It may hold others too.'
        : `NOT VERIFIED: the graph supports ${supported.length} of ${verdicts.length}. Give only the SUPPORTED ones. FLAGGED is probably wrong, and NOT_IN_GRAPH and UNVERIFIABLE have no support.`,
      verified,
      verdicts: verdicts.map(verdictOf),
      // The path to a flagged answer is made of true facts, and would read as support.
      evidence: factsAlong(supported.flatMap(({ paths }) => paths)).slice(0, MAX_FACTS),
    };
  },
});
