import { derive } from '../../src/construct/derive.js';
import { parseFactLines } from '../../src/construct/extract/fact-lines.js';
import { toolsOf } from '../../src/library/tools.js';
import { generalOntology } from '../../src/ontology/general.js';
import { Ontology } from '../../src/ontology/ontology.js';
import { realEncoder, realReaders } from './encoder.js';

const tools = toolsOf((await realEncoder()).onnx, realReaders());
const general = new Ontology(generalOntology());

/** A line is a fact as a model writes it, and after " // " its sentence and then its source. */
export async function run(
  lines,
  { ontology = general, earlier = undefined, reply = undefined, small = false, decisions = new Map() } = {},
) {
  const facts = lines.map((line, item) => {
    const [fact, sentence, name = 'a.json'] = line.split(' // ');
    const quote = { text: sentence || fact, start: null, end: null };
    return {
      ...parseFactLines(fact)[0],
      quote,
      quotesRow: !sentence,
      extraction: 0,
      item,
      source: { id: name, name, isProse: !name.endsWith('.json') },
    };
  });
  const prompts = [];
  const counsel = {
    model: reply && { name: 'scripted', local: false, small },
    decisions,
    ask: async (_stage, { messages }) => (prompts.push(messages.at(-1)[1]), reply(messages.at(-1)[1])),
    keep: async () => {},
  };
  const identities = { previous: earlier?.entities ?? [], minted: earlier?.minted ?? 0, iriPrefix: 'e:' };
  const derived = await derive({ facts }, ontology, identities, { ...tools, counsel });
  const label = (term) => term.value ?? derived.entities.find(({ iri }) => iri === term).label;
  const say = ({ predicate, object }) => `${ontology.labelOf(predicate)} | ${label(object)}`;
  const entityOf = (name) => derived.entities.find((entity) => entity.label === name);
  return {
    ...derived,
    prompts,
    lines: derived.triples.map(
      ({ triple }) =>
        `${label(triple.subject)} | ${say(triple)}${triple.qualifiers.map((one) => ` {${say(one)}}`).join('')}`,
    ),
    actions: derived.corrections.map(({ correction }) => correction.action),
    iriOf: (name) => entityOf(name).iri,
    typesOf: (name) => entityOf(name).types.map(ontology.labelOf),
  };
}
