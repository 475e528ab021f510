const HEDGE = new RegExp(
  "\\b(?:not(?! only)|never|neither|nor|no(?= \\w)|cannot|\\w+n['’]t|den(?:y|ies|ied|ying)|" +
    '(?:refus|declin|fail|plan|plann|intend|hop|aim|want|expect|propos|offer|tri|try|attempt|seek|threaten)(?:e|es|ed|s|ing)? to|' +
    'may|might|could|would|should|must|will|shall|if|unless|whether|alleged(?:ly)?|reportedly|rumou?r(?:ed|s)?|false(?:ly)?|consider(?:s|ing))\\b',
  'gi',
);

/** The words in a text that deny a statement or keep it from being a fact. "May" and "Will" within it are names. */
export const hedgesIn = (text: string): string[] =>
  [...text.matchAll(HEDGE)]
    .filter(({ 0: hedge, index }) => /^\p{Ll}/u.test(hedge) || (index === 0 && !/^(?:May|Will)$/.test(hedge)))
    .map(([hedge]) => hedge.toLowerCase());
