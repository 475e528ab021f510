import { findTopics } from '../../src/answer/link/find.js';
import { wordsOf } from '../../src/graph/words.js';
import { labelledGraph } from '../../src/graph/labelled-graph.js';

const NAMES = [
  'Acme',
  'New York',
  'New York City',
  "In Harm's Way",
  'Who',
  "Don't Look",
  'Her',
  'The Director',
  'comedy',
  'Gdańsk',
  '青河公司',
  '4 May 1979',
  '2 June 1979',
  'Mira Halvorsen',
  'Daniel Okafor',
  'Ada Hansen',
  'Kestrel Logistics',
  'Engine 14',
  'West Ardon',
  'Bank of Tavia',
  'Oslo Airport',
  'Zorbo II',
];
const snapshot = await labelledGraph(NAMES.map((object) => ({ subject: 'Root', predicate: 'CEO', object })));

it.each([
  ['Who founded Acme?', [['Acme']]],
  ["who is acme's founder", [['Acme']]],
  ['WHO FOUNDED ACME?', [['Acme']]],
  ['Who is the Acme CEO?', [['Acme']]],
  ['Who runs New York City?', [['New York City']]],
  ['Who wrote In Harm’s Way?', [["In Harm's Way"]]],
  ["Who wrote Don't Look?", [["Don't Look"]]],
  ['Who wrote Her?', [['Her']]],
  ['where is gdansk', [['Gdańsk']]],
  ['谁收购了青河公司?', [['青河公司']]],
  ['Who was born on May 4, 1979?', [['4 May 1979']]],
  ['Which comedy is set in New York?', [['comedy', 'New York'], ['New York']]],
  ['Who is the director of Her?', [['The Director', 'Her'], ['Her']]],
  ['Who was born in 1979?', [['2 June 1979']]],
  ['Where does Halvorsen work?', [['Mira Halvorsen']]],
  ['where does halvorsen work', [['Mira Halvorsen']]],
  ['Where does Dr Okafor work?', [['Daniel Okafor']]],
  ['Who owns Kestrel?', [['Kestrel Logistics']]],
  ['Where does Mira Halvrosen work?', [['Mira Halvorsen']]],
  ['where does mira halvorsn work', [['Mira Halvorsen']]],
  ['Who owns Kestrel Logisticss?', [['Kestrel Logistics']]],
  ['Where does Tom Okafor work?', []],
  ['Where does Daniela Okafor work?', []],
  ['Where does Ada Hanson work?', []],
  ['Who owns Kestrel Holdings?', []],
  ['Who drives Engine 15?', []],
  ['Who governs Ardon?', []],
  ['Who governs Tavia?', []],
  ['Who governs Oslo?', []],
  ['Who directed Zorbo?', []],
  ['Which comedy did Zenon Quist write?', []],
  ['Who founded Acme Robotics?', []],
  ['Who founded Acme 2?', []],
  ['Who founded Zenith?', []],
])('reads %j', async (question, readings) => {
  const found = await findTopics(wordsOf(question), snapshot);
  expect(found.map(({ topics }) => topics.map(({ nodes }) => snapshot.nodes[nodes[0]].label))).toEqual(readings);
});
