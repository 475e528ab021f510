/** Phrases that ask politely, or speak of the records themselves. */
export const COURTESY = [
  '(?:can|could|would|will) you|do you (?:happen to )?know',
  '(?:i|we)(?: d| would| m| am)? (?:just )?(?:like|love|want|need|have|trying) to (?:know|see|find out|check|get)',
  '(?:i|we) (?:need|want|wonder|(?:d|would) (?:like|love))|(?:just )?(?:wondering|curious|checking)',
  'any idea|(?<=look(?:s|ed|ing)? )after|(?:due|set|going|scheduled) to',
  'i (?:m|am|was) (?:curious|wondering|looking for)|(?:tell|show|give|get|find|let) (?:me|us)(?: know)?',
  '^(?:· )*(?:list|show|find|name|display|recommend|suggest|get|check|confirm|calculate|compute|identify)',
  'work out|pull up|look up|(?:a|the) (?:full |complete )?list of|(?:the )?names? of',
  '(?:hi|hey|hello|ok|okay|so|please|pls|thanks|thank you|kindly|quick(?:ly| question| one)?|for me|out of curiosity|by the way|btw)',
  '(?:in|from|according to) (?:the|our|this|my) (?:graph|database|data|dataset|records|system|table|list|register|catalog(?:ue)?|files?)',
  'on (?:record|file|the books)|so far|right now|at (?:the moment|present)',
  'at (?:any|some) (?:point|time)|these days|nowadays|to date|of all time',
].join('|');

/** They add nothing to what the rest says. */
export const FILLER =
  /^(?:all|any|some|every|different|distinct|unique|separate|individual|single|currently|current|now|today|presently|still|ever|already|actually|really|just|exactly|will|shall|would|can|got|get|gets|having|with|exist|exists|existing|listed|recorded|known|registered|list|show|find|ones?|things?|items?|entries|entry|records?|rows?|anyone|anybody|anything|someone|everyone|everybody|everything|either|but|yet|among|amongst|whole|entire|somewhere|sometime|s|m|ve|re|ll|d|t|\w+n(?=$)(?<=didn|doesn|don|isn|aren|wasn|weren|hasn|haven|hadn))$/;

/** Grammar that changes the meaning, and so may not be passed over. */
export const WEIGHTY =
  /^(?:or|nor|not|no|never|before|after|between|same|other|why|how|against|near|many|much|second|third|fourth|fifth|next|first|half|twice|only|all|every\w*)$/;
