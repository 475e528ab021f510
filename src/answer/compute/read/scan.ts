import { parseNumber } from '../../../graph/numbers.js';
import { AUXILIARIES, isFunctionWord, wordsOf } from '../../../graph/words.js';
import { verbShare } from '../../english/kinship.js';
import { isAboutThePresent } from '../../period.js';
import type { Span } from '../../question.js';
import { degreeAfter, degreeOf, inTime } from './degrees.js';
import { namesIn } from './names.js';
import type { Schema } from './schema.js';
import { Scanner, type Given, type Measure, type Sketch } from './sketch.js';
import { asReference, takeComparative, takeTests } from './tests.js';

/** Words that ask politely, or speak of the records themselves. */
const COURTESY = `(?:can|could|would|will) you|do you (?:happen to )?know|(?:i|we)(?: d| would| m| am)? (?:just )?(?:like|love|want|need|have|trying) to (?:know|see|find out|check|get)|(?:i|we) (?:need|want|wonder|(?:d|would) (?:like|love))|(?:just )?(?:wondering|curious|checking)|any idea|(?<=look(?:s|ed|ing)? )after|(?:due|set|going|scheduled) to|i (?:m|am|was) (?:curious|wondering|looking for)|(?:tell|show|give|get|find|let) (?:me|us)(?: know)?|^(?:list|show|find|name|display|get|check|confirm|calculate|compute|identify)|work out|pull up|look up|(?:a|the) (?:full |complete )?list of|(?:the )?names? of|(?:hi|hey|hello|ok|okay|so|please|pls|thanks|thank you|kindly|quick(?:ly| question| one)?|for me|out of curiosity|by the way|btw)|(?:in|from|according to) (?:the|our|this|my) (?:graph|database|data|dataset|records|system|table|list|register|catalog(?:ue)?|files?)|on (?:record|file|the books)|so far|right now|at (?:the moment|present)|at (?:any|some) (?:point|time)|these days|nowadays|to date|of all time`;

/** They add nothing to what the rest says. */
export const FILLER =
  /^(?:all|any|some|every|different|distinct|unique|separate|individual|single|currently|current|now|today|presently|still|ever|already|actually|really|just|exactly|still|will|shall|would|can|got|get|gets|having|with|exist|exists|existing|listed|recorded|known|registered|list|show|find|ones?|things?|items?|entries|entry|records?|rows?|anyone|anybody|anything|someone|everyone|everybody|everything|either|but|yet|among|amongst|whole|entire|somewhere|sometime|s|ve|re|ll|d|t|\w+n(?=$)(?<=didn|doesn|don|isn|aren|wasn|weren|hasn|haven|hadn))$/;

/** Grammar that changes the meaning, and so may not be passed over. */
export const WEIGHTY =
  /^(?:or|nor|not|no|never|before|after|between|same|other|why|how|against|near|many|much|second|third|fourth|fifth|next|half|twice|only|all|every\w*)$/;

const LIMIT = '\\d{1,3}|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty';

function takeOne(scanner: Scanner, pattern: string): (Span & { groups: string[] }) | undefined {
  const [found] = scanner.find(pattern);
  if (found) scanner.take(found);
  return found;
}

/** "The three longest", "top 5", "most recently", "which expires first". */
function takeSuperlative(scanner: Scanner): Given | undefined {
  const found = scanner.words.flatMap((_, at) => {
    const [word] = scanner.from(at, '\\w+')?.groups ?? [];
    const span = { from: at, to: at + 1 };
    if (/^(?:most|least|fewest)$/.test(word) && scanner.words[at - 1]?.text !== 'at') {
      if (scanner.from(at + 1, 'common(?:ly)?|frequent(?:ly)?|often'))
        return { span: { from: at, to: at + 2 }, degree: { ...degreeAfter(word === 'most'), isFrequency: true } };
      const { takesNext, ...degree } = degreeAfter(word === 'most', scanner.from(at + 1, '\\w+')?.groups[0]);
      return { span: { from: at, to: at + 1 + Number(takesNext) }, degree };
    }
    const plain = { max: 'greatest', maximum: 'greatest', peak: 'greatest', min: 'lowest', minimum: 'lowest' }[
      word as string
    ];
    const isOrdinal =
      /^(?:first|last)$/.test(word) && !scanner.from(at + 1, '(?:\\w+ )?(?:quarter|half|year|month|week|day|decade)s?');
    const degree = isOrdinal ? inTime(word === 'last') : word ? degreeOf(plain ?? word, 'est') : undefined;
    return degree ? { span, degree } : [];
  });
  const top = takeOne(scanner, `(top|bottom)(?: (${LIMIT}))?`);
  const [best = top && { span: top, degree: { ...degreeAfter(top.groups[1] === 'top'), counts: false } }] = found;
  if (!best) return undefined;
  scanner.take(best.span);
  const counted = top?.groups[2]
    ? undefined
    : (scanner.before(best.span.from, `(${LIMIT})`) ??
      scanner.from(best.span.to, `(${LIMIT})`) ??
      scanner.find(`(?<=(?:^|the |which |what |· ))(${LIMIT})(?= [a-z]+)`, { from: 0, to: best.span.from })[0]);
  if (counted) scanner.take(counted);
  const number =
    scanner.from(best.span.to, '(?:number|count) of') ?? scanner.find('by (?:the )?(?:number|count) of')[0];
  if (number) scanner.take(number);
  const limit = Number(parseNumber(top?.groups[2] ?? counted?.groups[1] ?? '1')!.value);
  return { span: best.span, measure: { degree: { ...best.degree, ...(number && { counts: true }) }, limit } };
}

function takeOpener(scanner: Scanner): { asks: Sketch['asks']; to: number } {
  const counting = takeOne(
    scanner,
    "how many|^(?:(?:what|is|the|'s|a|total|·) )*(?:number|count|no) of|^(?:· )*(?:count|tally)(?: up)?(?: the number of| how many)?",
  );
  if (counting) return { asks: 'how many', to: counting.to };
  const isIdle = (at: number): boolean => scanner.taken[at] || FILLER.test(scanner.words[at].text);
  const opens = ({ from }: Span): boolean =>
    scanner.words.slice(0, from).every((_, at) => isIdle(at)) || /[,:;.?!–—-]/.test(scanner.gapBefore(from));
  const asking = scanner
    .find('(?:(?:in|on|for|at|to|from|by|with) )?(wh(?:ich|at|o|om|ose|en|ere)|whats|how(?: much)?)')
    .find(opens);
  const whether =
    !asking &&
    scanner
      .find(`(?:is it (?:true|correct|the case)|true or false)(?: that)?|whether|if|${[...AUXILIARIES].join('|')}|will`)
      .find(opens);
  if (!asking && scanner.find('\\w+n t').some(opens)) return { asks: 'whether', to: 0 };
  const opener = asking ?? whether;
  if (!opener) return { asks: 'which', to: 0 };
  scanner.take(opener);
  if (asking)
    return {
      asks:
        (
          {
            whom: 'who',
            whose: 'who',
            who: 'who',
            when: 'when',
            where: 'where',
            how: 'how much',
            'how much': 'how much',
          } as const
        )[asking.groups[1] as 'who'] ?? 'which',
      to: asking.to,
    };
  const any = scanner.from(opener.to, '(?:there(?: is| are| been)?|we have|we got)(?: any| an?)?|any|anyone|anybody');
  return { asks: any ? 'whether any' : 'whether', to: any?.to ?? opener.to };
}

/** The first run of words that are no grammar, which holds the noun that the answers are. */
function focusFrom(position: number, scanner: Scanner, asks: Sketch['asks'], free: number[]): Span {
  const { words, taken, masked } = scanner;
  const leads =
    asks === 'who'
      ? /^(?:is|are|was|were|'s|the|our|an?)$/
      : /^(?:is|are|was|were|'s|the|our|my|an?|of|these|those|there)$/;
  const isIdle = (at: number): boolean => taken[at] || (FILLER.test(words[at].text) && !free.includes(at));
  let from = position;
  while (from < words.length && (isIdle(from) || leads.test(words[from].text))) from++;
  let to = from;
  while (
    to < words.length &&
    (masked.has(to) ||
      /^(?:'s|and|or)$/.test(words[to].text) ||
      !(isFunctionWord(words[to].text) || /^(?:among|amongst|having|where)$/.test(words[to].text))) &&
    !(to > from && /[,;:?]/.test(scanner.gapBefore(to)) && !masked.has(to))
  )
    to++;
  // "Who supplies" and "when did" name no kind of answer.
  const isVerb =
    from === position && asks !== 'which' && asks !== 'how many' && asks !== 'whether any' && asks !== 'how much';
  // Nor does "which is worth more".
  const isSaid = /^(?:is|are|was|were)$/.test(words[from - 1]?.text) && words[position - 1]?.text === 'which';
  return isVerb || isSaid || asks === 'whether' ? { from, to: from } : { from, to };
}

export async function scan(question: string, schema: Schema): Promise<Sketch> {
  const words = wordsOf(question);
  const { names, masked, inPredicates } = await namesIn(question, words, schema);
  const scanner = new Scanner(question, words, new Set([...masked, ...inPredicates]));
  for (let found; (found = takeOne(scanner, COURTESY.replace('^', '^(?:· )*'))););
  const opener = takeOpener(scanner);
  // "At least one" says that there is one, and ranks nothing.
  for (const span of scanner.find('at least one|one or more')) scanner.take(span);
  const isPast = !isAboutThePresent(words.map(({ text }) => text));
  const former = takeOne(scanner, 'former(?:ly)?|ex|no longer|used to');
  const ranked = takeSuperlative(scanner);
  const tests = takeTests(scanner, isPast);
  const named = names
    .filter(({ span }) => !scanner.taken.slice(span.from, span.to).includes(true))
    .map((name) => asReference(scanner, name));
  const rivals = !ranked && named.find((name) => (name.names?.length ?? 0) > 1);
  const compared = rivals && takeComparative(scanner, words.length, words.length);

  // "Is A or B older?" asks which.
  if (compared && opener.asks === 'whether') Object.assign(opener, { asks: 'which', to: words.length });
  // "Is A the oldest ship?" ranks the ships.
  const candidate =
    ranked && opener.asks === 'whether' && named[0]?.names?.length === 1 && named[0].span.to <= ranked.span.from
      ? named.shift()
      : undefined;
  if (candidate) {
    scanner.take(candidate.span);
    Object.assign(opener, { asks: 'which', to: candidate.span.to });
  }

  const adding = scanner.find(
    'in total|in all(?! [a-z])|all (?:told|together)|altogether|between them|total|sum(?: up)?|combined|cumulative|aggregate|add(?:ed)? up(?: to)?|together|average[sd]?|mean|avg',
  );
  const overall = takeOne(scanner, 'overall');
  if (overall && !ranked && opener.asks === 'which') adding.push(overall);
  adding.forEach((span) => scanner.take(span));
  const isAverage = adding.some(({ groups }) => /^(?:av|mean)/.test(groups[0]));
  const isTotal = adding.length > 0 || (!ranked && [...inPredicates].some((at) => words[at].text === 'total'));
  const each = takeOne(scanner, 'per|each');
  const ranking: Given | undefined =
    ranked ?? (compared ? { span: compared.span, measure: { degree: compared.degree, limit: 1 } } : undefined);
  const aggregate: Measure['aggregate'] = isAverage
    ? 'AVERAGE'
    : isTotal && (ranking || opener.asks !== 'how many')
      ? 'SUM'
      : undefined;
  const span = ranking?.span ?? adding[0] ?? { from: opener.to, to: opener.to };
  const measure: Measure | undefined =
    ranking || aggregate || each || opener.asks === 'how much'
      ? {
          ...ranking?.measure,
          aggregate: aggregate ?? (ranking ? undefined : opener.asks === 'how many' ? 'COUNT' : 'SUM'),
          isForEach: each !== undefined,
        }
      : undefined;

  const negations = scanner
    .find(
      'without|no|lack(?:s|ing)?|missing|(?:not|never|\\w+n t) (?:have|has|had|got)(?: any| an?)?|(not|never|non|neither|\\w+n t|other than|apart from|except(?: for)?|excluding|outside(?: of)?)',
    )
    .map((found) => (scanner.take(found), { at: found.to, isAbsence: !found.groups[1] }));
  const isJoint = (at: number): boolean =>
    named.some(({ span, names }) => (names?.length ?? 0) > 1 && span.from <= at && at < span.to);
  const free = [...words.keys()].filter((at) => {
    const { text } = words[at];
    if (scanner.taken[at] || masked.has(at) || isJoint(at)) return false;
    // A yes or no about all of a kind is no question of whether there is one.
    if (opener.asks.startsWith('whether') && /^(?:all|every\w*)$/.test(text)) return true;
    return inPredicates.has(at)
      ? !isFunctionWord(text)
      : FILLER.test(text)
        ? schema.hasWord(text) && !isFunctionWord(text)
        : WEIGHTY.test(text) || !isFunctionWord(text);
  });
  const compares = [...tests, ...named].some(
    ({ test }) => test && (test.comparisons.length > 1 || test.comparisons[0][0] !== '='),
  );
  return {
    words,
    asks: opener.asks,
    focus: focusFrom(each?.to ?? opener.to, scanner, each ? 'which' : opener.asks, free),
    givens: [...named, ...tests, ...(measure ? [{ span, measure }] : [])].sort((a, b) => a.span.from - b.span.from),
    candidate: candidate?.names![0],
    isFormer: former !== undefined,
    negations,
    free,
    needsPlan: compares || Boolean(compared ?? candidate) || negations.length > 0 || opener.asks.startsWith('whether'),
    mayNeedPlan:
      former?.groups[0] === 'no longer' ||
      measure !== undefined ||
      opener.asks === 'how many' ||
      named.some((name) => (name.names?.length ?? 0) > 1),
  };
}
