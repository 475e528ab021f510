import { comparable } from '../../models/dataset/shared-data.js';
import { compareText, unique } from '../../src/runtime/collections.js';
import { mean } from '../statistics.js';
import type { LocalModel } from './local-model.js';
import type { Judged, Proposal, RecordedRow } from './proposals.js';

export const SAMPLES = 3;

/** Both prompts start with this, so the model reads it once. It is sorted, since the recorded order gives a hint. */
function factsAndQuestion({ triples, question }: RecordedRow): string {
  const facts = triples.map(([subject, predicate, object]) => `${subject} | ${inWords(predicate)} | ${object}`);
  return `Facts:\n${unique(facts).sort(compareText).join('\n')}\n\nQuestion: ${question}\n`;
}

/** The first part of a Freebase predicate is its domain, which adds tokens and little else. */
const inWords = (predicate: string): string => predicate.split('.').slice(-2).join(' ').replaceAll('_', ' ');

const decided = (proposal: Proposal, risk: number): Judged => ({ ...proposal, risk, isAccepted: risk <= 0.5 });

/** The risk is the model's chance of saying no, which ranks better than the bare word would. */
export async function asJudge(model: LocalModel, proposal: Proposal): Promise<Judged> {
  const task = `Proposed answer: ${proposal.answer}\n\nIs the proposed answer correct? Reply Yes or No.`;
  return decided(proposal, await model.chanceOfNo(factsAndQuestion(proposal.row) + task));
}

/** The model answers the question several times. The risk is the share of its replies that lack the answer. */
export async function asSampler(model: LocalModel, proposal: Proposal): Promise<Judged> {
  const prompt = `${factsAndQuestion(proposal.row)}\nReply with the answers alone, and not with a sentence.`;
  const replies: string[] = [];
  for (let seed = 1; seed <= SAMPLES; seed++) replies.push(await model.sample(prompt, seed));
  return decided(proposal, mean(replies.map((reply) => Number(!spaced(reply).includes(spaced(proposal.answer))))));
}

/** So that only whole words match. */
const spaced = (text: string): string => ` ${comparable(text)} `.replace(/[^\p{L}\p{N}]+/gu, ' ');
