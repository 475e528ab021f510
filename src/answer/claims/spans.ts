import { foldedWords, isFunctionWord, type Word } from '../../graph/words.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { unique } from '../../runtime/collections.js';
import { typesOf } from '../compute/census.js';
import { lemmasOf } from '../english/inflection.js';
import { verbShare } from '../english/kinship.js';
import { kindsOf, likeness } from '../english/likeness.js';
import type { Claim } from './claim.js';
import type { Finding } from './judge.js';
import type { Mention } from './mentions.js';
import { mentionsOf } from './pairings.js';
import type { Reading } from './reading.js';
import type { Range } from './segments.js';
import type { Statement } from './statement.js';

/** They assert nothing by themselves. */
const GLUE =
  /^(?:but|while|whilst|whereas|although|though|however|too|then|can|will|called|named|known|located|situated|based|found|currently|now|actually|indeed|yes|well|\w+self|one|some|all|around|approximately|roughly|nearly|almost|more|less|than|least|most|since|until|longer|t|\w+n(?<=(?:is|was|are|were|did|does|do|has|have)n)|includ(?:es?|ing)|consists?|total|both|either|neither|nor)$/;

export const isGlue = (word: string): boolean => isFunctionWord(word) || GLUE.test(word);

const isEpithet = (word: string): boolean =>
  /ly$/.test(word) ||
  (lemmasOf(word, 'adj').length > 0 &&
    lemmasOf(word, 'verb').length === 0 &&
    (lemmasOf(word, 'noun')[0]?.attested ?? 0) === 0);

/** Divides a statement among its findings. What no fact accounts for is left out of every verdict, as unchecked. */
export function claimsOf(
  statement: Statement,
  findings: Finding[],
  reading: Reading,
  snapshot: Snapshot,
): Omit<Claim, 'text'>[] {
  const said = findings.flatMap((finding) => finding.said);
  const known = statement.mentions.filter((mention) => said.some((one) => mentionsOf(one).includes(mention)));
  const nouns = unique(
    said
      .flatMap(mentionsOf)
      .flatMap(({ nodes }) => nodes)
      .flatMap((node) => [snapshot.nodes[node].label, ...typesOf(snapshot.nodes[node]).map(snapshot.labelOf)])
      .flatMap(foldedWords),
  );
  const isExplained = ({ text }: Word): boolean =>
    isGlue(text) ||
    said.some((one) => reading.isCue(text, one) || reading.isCue(text, { triple: one.triple })) ||
    nouns.some((noun) => likeness(text, noun) >= 0.7);
  const loose = statement.mentions.filter(
    (mention) =>
      !known.includes(mention) &&
      !findings.some((one) => one.mention === mention) &&
      !mention.nodes.some((node) => known.some(({ nodes }) => nodes.includes(node))),
  );
  const odd: (Range & { text: string })[] = [
    ...statement.words.filter((word) => !isExplained(word)),
    ...loose.filter(({ text }) => !foldedWords(text).every((word) => isExplained({ text: word } as Word))),
  ].sort((a, b) => a.start - b.start);
  const within = <Item extends Range>(items: Item[], { start, end }: Range): Item[] =>
    items.filter((item) => item.start >= start && item.start < end);

  const spans: Omit<Claim, 'text'>[] = [];
  let reached = statement.segment.start;
  for (const [at, finding] of findings.entries()) {
    const { mention, status, reason, paths } = finding;
    const piece = statement.pieceOf(mention);
    const next = findings[at + 1]?.mention;
    const isLast = !next || next.start >= piece.end;
    let [start, end] = [Math.max(reached, piece.start), isLast ? Math.max(piece.end, mention.end) : mention.end];
    const cues = statement.words.filter(({ text }) => finding.said.some((one) => reading.isCue(text, one)));
    if (status === 'SUPPORTED') {
      // Where the predicate's own word is there, other words say more. Elsewhere they may be its paraphrase.
      const isCued = cues.some((cue) => statement.pieceOf(cue).clause === piece.clause);
      const core = [mention, ...within([...cues, ...known], { start, end })];
      const [first, last] = [Math.min(...core.map((one) => one.start)), Math.max(...core.map((one) => one.end))];
      const opens =
        within(statement.words, { start, end: mention.start }).every(({ text }) => isGlue(text)) &&
        first === mention.start;
      const isExtra = (word: Range & { text: string }): boolean =>
        ('nodes' in word && !(word as Mention).isSoft) || (word as Mention).isDoubtful
          ? true
          : word.start >= last
            ? isCued || !opens || isEpithet(word.text)
            : isEpithet(word.text) ||
              (word.start < first && (isCued || first < mention.start)) ||
              (isCued && within(cues, piece).length === 0 && (verbShare(word.text) ?? 0) > 0.7);
      const extra = within(odd, { start, end }).filter(isExtra);
      start = extra.findLast((word) => word.start < mention.start)?.end ?? start;
      const after = extra.find((word) => word.start > mention.start);
      if (after) end = Math.max(mention.end, ...core.filter((one) => one.end <= after.start).map((one) => one.end));
    }
    const isPlain = within(odd, { start: reached, end: start }).length === 0;
    if (!isPlain) spans.push({ start: reached, end: start, status: 'UNCHECKED', paths: [] });
    spans.push({ start: isPlain ? reached : start, end, status, reason, paths });
    reached = end;
  }
  const rest = { start: reached, end: statement.segment.end };
  if (spans.length === 0 || within(odd, rest).length > 0) spans.push({ ...rest, status: 'UNCHECKED', paths: [] });
  else spans.at(-1)!.end = rest.end;
  return spans;
}
