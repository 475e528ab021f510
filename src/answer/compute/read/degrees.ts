import type { Degree, Sense } from './sketch.js';

const words = (text = ''): string[] => text.split(' ').filter(Boolean);

const sense = (of: Sense['of'], rises: boolean, names: string, unit?: string): Sense => {
  const [usual, possible] = names.split('|').map(words);
  return { of, rises, usual, possible: possible ?? [], unit };
};

export const BEGINNINGS = words(
  'birth born dob built founded inception launched published released opened planted made created vintage',
);
const BEGUN = `${BEGINNINGS.join(' ')} | start signed hired joined commissioned installed acquired year date *`;

/** For each adjective and its opposite, what it measures. A star stands for any predicate that the question names, or that is the only one. */
const SCALES: [more: string, less: string, senses: Sense[]][] = [
  ['high great top', 'low bottom', [sense('number', true, '| *')]],
  [
    'big large huge',
    'small little tiny',
    [sense('number', true, 'size area | capacity population value amount employees tonnage volume total *')],
  ],
  ['old', 'young new', [sense('number', true, 'age'), sense('date', false, BEGUN)]],
  ['late recent', 'early soon', [sense('date', true, '| *')]],
  [
    'long lengthy',
    'short brief',
    [sense('number', true, 'length | duration runtime pages distance time term minutes hours days *', 'm')],
  ],
  ['tall', 'short', [sense('number', true, 'height | elevation altitude')]],
  ['high', 'low', [sense('number', true, '| height elevation altitude')]],
  ['heavy', 'light', [sense('number', true, 'weight mass | tonnage', 'kg')]],
  [
    'expensive costly pricey dear',
    'cheap inexpensive affordable',
    [sense('number', true, 'price cost fee rent fare | value amount budget', '$')],
  ],
  ['valuable lucrative', '', [sense('number', true, 'value worth | amount price', '$')]],
  ['fast quick', 'slow', [sense('number', true, 'speed', 'km/h'), sense('number', false, '| time duration')]],
  ['deep', 'shallow', [sense('number', true, 'depth | draught draft')]],
  ['wide broad', 'narrow', [sense('number', true, 'width | beam span')]],
  ['far distant', 'near close', [sense('number', true, 'distance')]],
  ['hot warm', 'cold cool', [sense('number', true, 'temperature', '°C')]],
  ['rich wealthy', 'poor', [sense('number', true, 'wealth worth')]],
  ['populous populated', '', [sense('number', true, 'population inhabitants')]],
  ['powerful strong', 'weak', [sense('number', true, 'power strength | output capacity alcohol abv', 'kW')]],
  ['good', 'bad', [sense('number', true, 'rating score stars | points paid salary sales sold')]],
];

const IRREGULAR = new Map(
  Object.entries({
    better: 'good',
    best: 'good',
    worse: 'bad',
    worst: 'bad',
    further: 'far',
    furthest: 'far',
    farther: 'far',
    farthest: 'far',
  }),
);

const turned = (senses: Sense[]): Sense[] => senses.map((one) => ({ ...one, rises: !one.rises }));

function sensesOf(adjective: string): Sense[] {
  return SCALES.flatMap(([more, less, senses]) =>
    words(more).includes(adjective) ? senses : words(less).includes(adjective) ? turned(senses) : [],
  );
}

/** Of "longer" or "cheapest". */
export function degreeOf(word: string, ending: 'er' | 'est'): Degree | undefined {
  if (!word.endsWith(ending) && !IRREGULAR.has(word)) return undefined;
  const stem = word.slice(0, -ending.length);
  const irregular = word.endsWith('st') === (ending === 'est') ? IRREGULAR.get(word) : undefined;
  const bases = irregular
    ? [irregular]
    : [stem, `${stem}e`, stem.replace(/(.)\1$/, '$1'), stem.replace(/i$/, 'y'), stem.replace(/i$/, 'ey')];
  const senses = bases.map(sensesOf).find(({ length }) => length > 0);
  return senses && { senses };
}

/** Of "more" or "least", alone or with the next word if that is an adjective. */
export function degreeAfter(isMore: boolean, next = ''): Degree & { takesNext: boolean } {
  const known = [next, next.replace(/ly$/, '')].map(sensesOf).find(({ length }) => length > 0);
  const senses = known ?? sensesOf('great');
  return { senses: isMore ? senses : turned(senses), counts: !known, takesNext: known !== undefined };
}

export const inTime = (isLate: boolean): Degree => ({ senses: sensesOf(isLate ? 'late' : 'early') });
