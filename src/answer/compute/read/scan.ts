import { isCapitalised, isFunctionWord, wordsOf, type Word } from '../../../graph/words.js';
import { isAboutThePresent } from '../../period.js';
import { covers, positionsOf } from '../../question.js';
import { asReference, takeComparative } from './comparisons.js';
import { degreeAfter } from './degrees.js';
import { namesIn } from './names.js';
import { focusAfter, takeOpener, type Opener } from './opener.js';
import { takeSuperlative } from './ranking.js';
import { Scanner } from './scanner.js';
import type { Schema } from './schema.js';
import type { Given, Measure, Sketch } from './sketch.js';
import { COURTESY, FILLER, WEIGHTY } from './small-words.js';
import { takeTests } from './quantities.js';

const ADDING =
  'in total|in all(?! [a-z])|(?:all|put|taken) together|all told|altogether|between them|total|sum(?:med)?(?: up)?|combined(?! with)|cumulative|aggregate|^(?:· )*add(?: up)?|add(?:s|ed)? up(?: to)?|comes? to$|together(?! (?:with|in|on|at)\\b)';
const AVERAGING = 'average[sd]?|mean(?!$)|avg';
/** The first group holds those that deny a value. The rest say that there is none. */
const NEGATING =
  'without|no|lack(?:s|ing)?|missing|(?:not|never|\\w+n t) (?:have|has|had|got)(?: any| an?)?|(not|never|non|neither|\\w+n t|other than|apart from|except(?: for)?|excluding|outside(?: of)?|out of(?! (?:all|the|our|these|those|·)))';
const RATES: Record<string, string[]> = {
  year: ['annual', 'yearly'],
  month: ['monthly'],
  week: ['weekly'],
  day: ['daily'],
  night: ['nightly'],
  hour: ['hourly'],
};

/** Makes one word of "run out" and of "per year", and takes the "un" from "unassigned". Returns the positions of the last. */
function respell(scanner: Scanner, schema: Schema): number[] {
  const { words } = scanner;
  for (const { from, to, groups } of scanner.find(
    '(?:runs?|ran|running|c[ao]m(?:es?|ing)) out|set up|pa(?:ys?|id) out|turn(?:s|ed)? down',
  )) {
    words[from].text = groups[0].replace(' ', '_');
    scanner.take({ from: from + 1, to });
  }
  for (const { from, groups } of scanner.find(`(?:per|each|every|an?) (${Object.keys(RATES).join('|')})`)) {
    const rate = RATES[groups[1]].find((word) => schema.hasWord(word));
    if (!rate) continue;
    words[from + 1].text = rate;
    scanner.take({ from, to: from + 1 });
  }
  const undone = scanner
    .find('un\\w+ed')
    .filter(({ groups: [word] }) => !schema.hasWord(word) && schema.hasWord(word.slice(2)));
  for (const { from } of undone) words[from].text = words[from].text.slice(2);
  return undone.map(({ from }) => from);
}

/** "I'm preparing a report." says why the question is asked, unless it has a word that could narrow it. */
function takeLeadIn(scanner: Scanner, names: Given[], schema: Schema): void {
  const { words } = scanner;
  const to = words.findIndex(
    (_, at) => at > 0 && /[.!:]$/.test(scanner.gapBefore(at)) && /^(?:wh\w+|how)$/.test(words[at].text),
  );
  const narrows = ({ text }: Word): boolean =>
    /\d|^(?:only|just|those|ones?|not|except|ignor\w+|interested|care|looking)$/.test(text) ||
    (schema.hasWord(text) && !isFunctionWord(text));
  if (
    to > 0 &&
    /^(?:i|we)$/.test(words[0].text) &&
    !words.slice(0, to).some(narrows) &&
    names.every(({ span }) => span.from >= to)
  )
    scanner.take({ from: 0, to });
}

/** What is ranked by, added up or averaged. It may change what the opener asks for. */
function takeMeasure(
  scanner: Scanner,
  opener: Opener,
  ranking: Given | undefined,
  hasTotal: boolean,
): Given | undefined {
  const [sums, averages, overall] = [ADDING, AVERAGING, 'overall'].map((pattern) => scanner.takeAll(pattern));
  const cues = [...averages, ...sums, ...(ranking || opener.asks !== 'which' ? [] : overall)];
  const each = scanner.takeOne('per|each');
  const isTotal = cues.length > 0 || (!ranking && hasTotal);
  const stated =
    averages.length > 0 ? 'AVERAGE' : isTotal && (ranking || opener.asks !== 'how many') ? 'SUM' : undefined;
  if (!ranking && !stated && !each && opener.asks !== 'how much') return undefined;

  const measure: Measure = { ...ranking?.measure, aggregate: stated, isForEach: each !== undefined };
  if (!ranking) measure.aggregate ??= opener.asks === 'how many' ? 'COUNT' : 'SUM';
  const adjective = opener.asks === 'how much' && (ranking || stated) ? scanner.from(opener.to, '\\w+') : undefined;
  const { takesNext, senses } = degreeAfter(true, adjective?.groups[0]);
  // "How long is the average film" says what is measured.
  if (takesNext) {
    scanner.take(adjective!);
    measure.senses = senses;
  }
  const wording = scanner.words.map(({ text }) => text).join(' ');
  if (
    measure.degree &&
    /^(?:what (?:is|was|'s)|whats) the (?:most|least|\w+est) (?:that|we|i|you|an?|any\w*|the|ever)\b/.test(wording)
  )
    opener.asks = 'how much';
  const span = ranking?.span ?? cues[0] ?? { from: opener.to, to: opener.to };
  if (each) Object.assign(opener, { to: each.to, asks: opener.asks === 'how many' ? opener.asks : 'which' });
  return { span, measure };
}

/** "How many does he own" and "my contracts" are about somebody whom the question does not name. */
function isUnknownParty(position: number, { words }: Scanner): boolean {
  const [before, word, after] = [-1, 0, 1].map((step) => words[position + step]?.text ?? '');
  if (word === 'my') return !/^(?:graph|data\w*|files?)$/.test(after);
  if (word === 'i') return /^(?:do|did|have|am)$/.test(before) && !/^(?:have|got)$/.test(after);
  const isAfterName = words.slice(1, position).some(isCapitalised);
  if (/^(?:he|she|him|his|her)$/.test(word)) return !isAfterName;
  const isObject = /^(?:do|does|did|has)$/.test(before) && word === 'it' && after !== 'cost' && after !== 'take';
  return (
    (isObject && !isAfterName) ||
    (/^(?:its|their|they|them|these|those|this)$/.test(word) &&
      words.slice(0, position).every(({ text }) => isFunctionWord(text)))
  );
}

/** `topics` choose among namesakes. */
export async function scan(question: string, schema: Schema, topics: number[]): Promise<Sketch> {
  const words = wordsOf(question);
  const { names, masked, inPredicates } = await namesIn(question, words, schema, topics);
  const scanner = new Scanner(question, words, new Set([...masked, ...inPredicates]));
  const undone = respell(scanner, schema);
  takeLeadIn(scanner, names, schema);
  while (scanner.takeOne(COURTESY));
  const opener = takeOpener(scanner);
  // "How many more" asks for a difference, and is left to be refused.
  if (opener.asks.startsWith('how') && scanner.from(opener.to, 'more|fewer|less|\\w+er(?=.* than)'))
    scanner.masked.add(opener.to);
  // They say that there is one, and neither rank nor count.
  scanner.takeAll('at least one|one or more');
  const former = scanner.takeOne('former(?:ly)?|ex|no longer|used to');
  const ranked = takeSuperlative(scanner);
  const tests = takeTests(scanner, !isAboutThePresent(words.map(({ text }) => text)));
  const named = names
    .filter(({ span }) => !positionsOf(span).some((at) => scanner.taken[at]))
    .map((name) => asReference(scanner, name));

  const several = named.filter(({ joined }) => joined);
  const compared = !ranked && several.length > 0 ? takeComparative(scanner, words.length, words.length) : undefined;
  // "Is A or B older?" asks which, and "is A the oldest ship?" ranks the ships.
  if (compared && opener.asks.startsWith('whether')) Object.assign(opener, { asks: 'which', to: words.length });
  const isFirst =
    ranked && opener.asks === 'whether' && named[0]?.names?.length === 1 && named[0].span.to <= ranked.span.from;
  const candidate = isFirst ? named.shift() : undefined;
  if (candidate) {
    scanner.take(candidate.span);
    Object.assign(opener, { asks: 'which', to: candidate.span.to });
  }
  const ranking = ranked ?? (compared && { span: compared.span, measure: { degree: compared.degree, limit: 1 } });
  const measured = takeMeasure(
    scanner,
    opener,
    ranking,
    [...inPredicates].some((at) => words[at].text === 'total'),
  );
  const negations = [
    ...scanner.takeAll(NEGATING).map(({ to, groups }) => ({ at: to, isAbsence: !groups[1] })),
    ...undone.map((at) => ({ at, isAbsence: true })),
  ];

  const isWhether = opener.asks.startsWith('whether');
  const free = [...words.keys()].filter((at) => {
    const { text } = words[at];
    if (scanner.taken[at] || masked.has(at) || several.some(({ span }) => covers(span, at))) return false;
    if (inPredicates.has(at)) return !isFunctionWord(text);
    // A yes or no about all of a kind is no question of whether there is one.
    if (FILLER.test(text)) return (isWhether && WEIGHTY.test(text)) || (schema.hasWord(text) && !isFunctionWord(text));
    return WEIGHTY.test(text) || !isFunctionWord(text) || isUnknownParty(at, scanner);
  });
  const compares = [...tests, ...named].some(({ test }) =>
    test?.comparisons.some(([comparison, { isStretch }]) => comparison !== '=' || isStretch),
  );
  return {
    words,
    asks: opener.asks,
    focus: focusAfter(opener, scanner, free),
    givens: [...named, ...tests, ...(measured ? [measured] : [])].sort((a, b) => a.span.from - b.span.from),
    candidate: candidate?.names![0],
    rivals: compared && several.find(({ joined }) => joined === 'or'),
    isFormer: former !== undefined,
    negations,
    free,
    needsPlan: compares || isWhether || negations.length > 0 || Boolean(compared ?? candidate),
    mayNeedPlan:
      opener.asks === 'how many' || Boolean(measured) || several.length > 0 || former?.groups[0] === 'no longer',
  };
}
