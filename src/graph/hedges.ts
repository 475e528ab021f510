const HEDGE = new RegExp(
  "\\b(?:not(?! only)|never|neither|nor|no(?= \\w)|cannot|\\w+n['’]t|den(?:y|ies|ied|ying)|" +
    '(?:refus|declin|fail|plan|plann|intend|hop|aim|want|expect|propos|offer|tri|try|attempt|seek|threaten)(?:e|es|ed|s|ing)? to|' +
    '(?:agree[sd]?|in talks|(?:is|are) (?:about|set|due)) to(?! (?:the|an?|its|these)\\b)|(?:prohibited|forbidden|barred) (?:from|to)|' +
    'may|might|could|would|should|must|will|shall|if|unless|whether|alleged(?:ly)?|reportedly|rumou?r(?:ed|s)?|false(?:ly)?|consider(?:s|ing))\\b',
  'gi',
);

/** The words in a text that deny a statement or keep it from being a fact. "May" and "Will" within it are names. */
export const hedgesIn = (text: string): string[] =>
  [...text.matchAll(HEDGE)]
    .filter(({ 0: hedge, index }) => /^\p{Ll}/u.test(hedge) || (index === 0 && !/^(?:May|Will)$/.test(hedge)))
    .map(([hedge]) => hedge.toLowerCase());

const STANCES: [stance: string, hedge: RegExp][] = [
  [
    'negative',
    /^(?:not|never|neither|nor|no|cannot|\w+n['’]t|false(?:ly)?|(?:refus|declin|fail)\w* to|(?:prohibited|forbidden|barred) \w+)$/,
  ],
  ['denied', /^den/],
  ['duty', /^(?:must|shall|should)$/],
  ['possible', /^(?:may|might|could)$/],
  ['condition', /^(?:if|unless|whether)$/],
  ['hearsay', /^(?:alleg|reportedly|rumo)/],
];

/** The kinds of hedge in a text. "Shall not" and "must never" are of the same two kinds, and "must" is of one. */
export const stanceOf = (text: string): string[] =>
  [...new Set(hedgesIn(text).map((hedge) => STANCES.find(([, form]) => form.test(hedge))?.[0] ?? 'future'))].sort();
