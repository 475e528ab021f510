import { isFunctionWord } from '../../graph/words.js';

const GLUE =
  /^(?:but|while|whilst|whereas|although|though|however|too|then|can|will|called|named|known|located|situated|based|found|currently|now|actually|indeed|yes|well|\w+self|one|some|all|around|approximately|roughly|nearly|almost|more|less|than|least|most|since|until|longer|t|\w+n(?<=(?:is|was|are|were|did|does|do|has|have)n)|includ(?:es?|ing)|consists?|total|both|either|neither|nor)$/;

/** It asserts nothing by itself. */
export const isGlue = (word: string): boolean => isFunctionWord(word) || GLUE.test(word);
