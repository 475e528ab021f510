import { chatProposer } from '../../src/answer/chat-proposer.js';
import { Network } from '../../src/answer/network.js';
import { conclude, refine } from '../../src/answer/refine.js';
import { Verifier } from '../../src/answer/verifier.js';
import { labelledGraph } from '../../src/graph/labelled-graph.js';
import { readSettings } from '../../src/runtime/settings.js';
import { realEncoder } from './encoder.js';

/** Rows of subject, predicate, object and perhaps an object of qualifiers, whose `text` is the source sentence. */
export const triplesOf = (rows) =>
  rows.map(([subject, predicate, object, { text, ...qualifiers } = {}]) => ({
    subject,
    predicate,
    object,
    text,
    qualifiers: Object.entries(qualifiers).map(([name, value]) => ({ predicate: name, object: value })),
  }));

/** The shipped network, for the tests of one file. Gives a function that opens a graph for questions. */
export async function realAnswering() {
  const { onnx, encoder } = await realEncoder();
  const network = await Network.load(onnx, readSettings().verifierFolder);
  return async (triples, types?) => {
    const snapshot = await labelledGraph(triples, types);
    const sentences = async (found) => found.map((triple) => [triples[snapshot.keys[triple]].text ?? '']);
    const verifier = new Verifier(network, snapshot, encoder, sentences);
    return {
      async answer(question, { ask, ...options } = {}) {
        const inquiry = await verifier.inquire({ question });
        if (inquiry.refusal) return { accepted: [], reason: inquiry.refusal };
        const chat = ask && chatProposer(question, verifier, ask);
        const rounds = [];
        for await (const round of refine(inquiry, { proposer: 'AUTO', maxRounds: 3, chat, ...options }))
          rounds.push(round);
        const accepted = rounds.flat().filter(({ status }) => status === 'SUPPORTED');
        return { ...conclude(inquiry, rounds), rounds, accepted: accepted.map((verdict) => verdict.answer).sort() };
      },
      async judge(question, answers) {
        const inquiry = await verifier.inquire({ question });
        if (inquiry.refusal) return answers.map(() => ({ status: 'UNVERIFIABLE' }));
        return inquiry.judge(answers.map((answer) => ({ answer, nodes: snapshot.named(answer) })));
      },
    };
  };
}
