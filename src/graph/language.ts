import { isFunctionWord } from './words.js';

/** Common words of German, Dutch, French, Spanish, Italian, Portuguese, Polish and the Nordic languages. */
const FOREIGN =
  /^(?:der|das|und|ist|ein|eine|einer|wurde|mit|für|bei|nicht|het|een|werd|zijn|les?|la|une?|est|et|été|dans|par|pour|à|el|los|las|una|es|fue|por|con|y|il|è|di|che|nel|uma?|é|foi|em|jest|się|w|z|är|och|og|er|av|på)$/;
const TELLING_WORDS = 7;

/** False only where a text is clearly in another language. The trained models read English alone. */
export function isEnglish(text: string): boolean {
  const letters = (script: RegExp): number => text.match(script)?.length ?? 0;
  if (letters(/\p{sc=Latin}/gu) * 2 < letters(/\p{L}/gu)) return false;
  const words = text.match(/(?<!\p{L})\p{Ll}+/gu) ?? [];
  const english = words.filter(isFunctionWord).length;
  const foreign = words.filter((word) => FOREIGN.test(word) || /[^a-z]/.test(word)).length;
  return foreign <= english && (english > 0 || words.length < TELLING_WORDS);
}
