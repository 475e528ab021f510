/** What graphs call each sort of qualifier. */
export const QUALIFIER_NAMES = {
  at: ['point in time', 'date', 'time', 'year', 'when'],
  start: ['start time', 'start date', 'since', 'from', 'start'],
  end: ['end time', 'end date', 'until', 'end', 'to'],
  price: ['price', 'amount', 'cost', 'fee', 'value'],
  role: ['role', 'as', 'position', 'title'],
  place: ['location', 'place'],
  other: [
    'quantity',
    'result',
    'dose',
    'share',
    'rank',
    'score',
    'version',
    'grade',
    'rate',
    'duration',
    'volume',
    'level',
    'method',
    'size',
  ],
};

export type QualifierRole = keyof typeof QUALIFIER_NAMES;

export const QUALIFIER_SETS: QualifierRole[][] = [
  ['at'],
  ['start', 'end'],
  ['start', 'end'],
  ['at', 'price'],
  ['start', 'role'],
  ['role'],
  ['at', 'place'],
  ['other'],
  ['at', 'other'],
];

export const VALUE_KINDS = {
  at: 'year',
  start: 'year',
  end: 'year',
  price: 'number',
  role: 'office',
  place: 'city',
  other: 'number',
};
