import { areAmong, isRight, type Expected, type Given } from '../src/evaluate/match.js';

// The scoring of `vouchgraph eval`, for data sets whose answers are plain labels.

const asExpected = (gold: string[]): Expected => gold.map((label) => [label]);

const asGiven = (answers: string[]): Given[] => answers.map((label) => ({ names: [label] }));

/** Whether each answer is one of the gold ones. */
export const areGold = (gold: string[], answers: string[]): boolean[] => areAmong(asExpected(gold), asGiven(answers));

/** Nothing is missing, and nothing is extra. */
export const isAllGold = (gold: string[], answers: string[]): boolean => isRight(asExpected(gold), asGiven(answers));
