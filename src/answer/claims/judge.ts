import { isBefore, today } from '../../graph/interval.js';
import { foldedWords } from '../../graph/words.js';
import { groupBy, uniqueBy } from '../../runtime/collections.js';
import { quoted } from '../../runtime/user-error.js';
import { describeDisagreements, disagreementsOn } from '../disagreement.js';
import { datesOf, isAboutThePresent } from '../period.js';
import { dateIn } from './amounts.js';
import { UNDENIED, type Finding } from './claim.js';
import { onLoose } from './loose.js';
import type { Mention } from './mentions.js';
import { mentionsOf } from './pairings.js';
import { phrasesIn, rivalOf } from './rivals.js';
import { hasMention, type Scene, type Scored } from './scene.js';

/** Log odds. Below them, a reading is held against its rivals, and contradicts nothing. */
const SURE = 5;

/** Judges one statement. Each name and value in it must be an end of some triple that the statement says. */
export async function judge(scene: Scene): Promise<Finding[]> {
  const { statement } = scene;
  if (!(await scene.read())) return [];
  for (const one of scene.stated.filter(
    ({ odds, value, object }) => odds < SURE && !value && statement.mentions.includes(object),
  )) {
    // "Died in" may pass for "born in", unless the graph's own "died in" is tried beside it.
    const rival = await rivalOf(one.object, 'cued', scene);
    if (rival && rival.odds > one.odds) scene.drop(one);
  }
  for (const { triple } of scene.stated) scene.used.add(triple);

  const stated: Finding[] = [];
  for (const [mention, own] of groupBy(scene.stated, (one) => scene.anchorOf(one)))
    stated.push(await onStated(mention, own, scene));
  const loose: Finding[] = [];
  for (const mention of [...statement.mentions.filter((one) => !hasMention(scene.stated, one)), ...phrasesIn(scene)]) {
    const finding = await onLoose(mention, scene);
    if (finding) loose.push(finding);
  }
  // One false fact is reported once, and not again for its subject or for a word beside it.
  const isTold = ({ mention, said: [own] }: Finding): boolean =>
    loose.some(
      ({ mention: other, said }) =>
        other !== mention &&
        !other.isSoft &&
        said.some((one) => (own ? mention.isSoft && one.triple === own.triple : one.subject === mention)),
    );
  const findings = [...stated, ...loose.filter((finding) => !isTold(finding))];
  return [...findings, ...onGaps(findings, scene)].sort((a, b) => a.mention.start - b.mention.start);
}

async function onStated(mention: Mention, said: Scored[], scene: Scene): Promise<Finding> {
  const { statement, knowledge } = scene;
  const { snapshot } = knowledge;
  const [best] = said;
  const found = {
    mention,
    said,
    paths: said.filter(({ odds }) => odds > best.odds - 2).map((one) => scene.pathOf(one)),
  };
  const stances = scene.stancesOf(mention, best);
  if (!stances)
    return {
      ...found,
      status: 'NOT_IN_GRAPH',
      reason: `The graph has it only as ${quoted(scene.reading.labelsOf(best)[0])}.`,
    };
  if (stances.some((stance) => stance !== 'negative') || statement.denials(mention) > 1)
    return {
      ...found,
      paths: [],
      status: 'UNCHECKED',
      reason: 'It is a guess, a plan, a condition or a report, and states no fact.',
    };

  const dates = datesOf(snapshot, best.triple);
  const isTimed = statement.mentions.some(({ amount }) => amount && dateIn(amount));
  const isPresent = !isTimed && isAboutThePresent(foldedWords(statement.wordingOf(statement.pieceOf(mention).clause)));
  const hasEnded = ({ triple }: Scored): boolean => isBefore(datesOf(snapshot, triple)?.end ?? today(), today());
  const isDenied = stances.length > 0;
  if (isPresent && said.every(hasEnded))
    return { ...found, status: isDenied ? 'SUPPORTED' : 'CONTRADICTED', reason: `The fact ended in ${dates!.end}.` };
  if (isDenied) {
    if (isTimed && dates && !scene.stated.some(({ triple, value }) => triple === best.triple && value))
      return { ...found, status: 'UNCHECKED', reason: 'It denies a fact for some time only.' };
    return best.odds < SURE
      ? { ...found, paths: [], status: 'NOT_IN_GRAPH', reason: UNDENIED }
      : { ...found, status: 'CONTRADICTED', reason: 'The graph has the fact that it denies.' };
  }
  const disputes = await disagreementsOn(
    knowledge,
    found.paths.map(([{ triple }]) => triple),
  );
  const paths = uniqueBy([...found.paths, ...disputes.flat().map((triple) => [{ triple }])], ([{ triple }]) => triple);
  return { ...found, paths, isDirect: true, status: 'SUPPORTED', reason: describeDisagreements(disputes, snapshot) };
}

/** Two true things joined by a third that no fact bears out: "Ann, of Oslo, founded Acme, which is in Rome." */
function onGaps(findings: Finding[], { statement, possible, knowledge }: Scene): Finding[] {
  const { subjects, objects } = knowledge.snapshot;
  const groups = new Map<Mention | number, Set<Mention | number>>();
  for (const pairing of possible) {
    const members = [
      ...mentionsOf(pairing),
      subjects[pairing.triple],
      ...(pairing.object.amount ? [] : [objects[pairing.triple]]),
    ];
    const group = new Set(members.flatMap((one) => [...(groups.get(one) ?? [one])]));
    for (const one of group) groups.set(one, group);
  }
  const joined = statement.mentions.filter((mention) => groups.has(mention) && !mention.isSoft);
  return joined.flatMap((mention, at) => {
    const isJoined = at === 0 || joined.slice(0, at).some((one) => groups.get(one) === groups.get(mention));
    if (isJoined || findings.some((one) => one.mention === mention)) return [];
    const between = statement.textOf({ start: joined[at - 1].end, end: mention.start });
    const isObject = /^(?:[,(]|which|who|that)/.test(
      statement.textOf({ start: mention.end, end: statement.segment.end }),
    );
    const opensClause =
      /[;|]|\b(?:but|while|whilst|whereas)\b/.test(between) || (/\band\b|,/.test(between) && !isObject);
    const reason = `No fact joins ${quoted(mention.text)} to what comes before it.`;
    return opensClause ? [] : { mention, said: [], paths: [], status: 'NOT_IN_GRAPH', reason };
  });
}
