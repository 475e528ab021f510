import type { Relation as LinkRelation } from '../../src/graph/links.js';
import { unique } from '../../src/runtime/collections.js';
import type { Hop } from './hop.js';

/** Tells whether a step in the stored graph is the one that a question means. */
export type StepTest = (relation: LinkRelation, backward: boolean) => boolean;

export interface Generated {
  question: string;
  /** Each topic, with the steps that the question asks for from it. No steps when no route should be believed. */
  topics: { name: string; steps?: StepTest[] }[];
  /** Absent when they are whatever the steps reach. */
  answers?: string[];
}

/** Where hops lead from a name. A hop that turns back leaves that name out. With `stored`, only by the facts that the graph holds. */
export function follow(name: string, hops: Hop[], stored = true): string[] {
  if (stored && hops.some(({ relation }) => relation.predicates.length === 0)) return [];
  const turnsBack = (at: number): boolean =>
    hops[at - 1]?.relation === hops[at].relation &&
    (hops[at].isSymmetric || hops[at - 1].backward !== hops[at].backward);
  return hops.reduce(
    (names, hop, at) => unique(hop.from(names)).filter((next) => next !== name || !turnsBack(at)),
    [name],
  );
}

export const stepTest =
  (hop: Hop): StepTest =>
  ({ label, qualifier }, backward) =>
    !qualifier &&
    hop.relation.predicates.some(
      (name) => name.label === label && (hop.isSymmetric || (name.reversed !== hop.backward) === backward),
    );

/** The step between the near end of a hop and the value of one of its qualifiers. */
export const qualifierTest =
  (hop: Hop, labels: string[], fromValue: boolean): StepTest =>
  ({ label, qualifier }, backward) =>
    backward === fromValue &&
    labels.includes(qualifier?.label ?? '') &&
    hop.relation.predicates.some(
      (name) =>
        name.label === label &&
        (hop.isSymmetric || (name.reversed !== hop.backward) === (qualifier!.from === 'object')),
    );
