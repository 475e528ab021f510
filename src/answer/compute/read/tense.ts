import { AUXILIARIES } from '../../../graph/words.js';
import { isAboutThePresent, NOW } from '../../period.js';
import { covers } from '../../question.js';
import type { Head } from './heads.js';
import type { Given, Sketch } from './sketch.js';

/** Whether a given is asked of today, by the tense of its own clause. */
export function isNow(given: Given, head: Head, sketch: Sketch): boolean {
  const { words, givens } = sketch;
  const all = words.map(({ text }) => text);
  if (all.some((word) => NOW.test(word)) || / (?:at the moment|at present|these days|nowadays)\b/.test(all.join(' ')))
    return true;
  if (sketch.isFormer) return true;
  if (all.includes('ever')) return false;
  const others = givens
    .filter((other) => other !== given && other !== head.named && !other.isDoubtful && !other.measure)
    .map(({ span }) => span);
  const from = Math.max(0, ...others.filter(({ to }) => to <= given.span.from).map(({ to }) => to));
  const isInverted = all.slice(from, given.span.from).some((word) => AUXILIARIES.has(word)) || given.measure;
  const isName = (at: number): boolean => givens.some(({ span, names }) => names && covers(span, at));
  const clause = all.slice(from, given.span.to + (isInverted ? 2 : 0)).filter((_, at) => !isName(from + at));
  return isAboutThePresent(clause);
}
