import fc from 'fast-check';
import { labelledGraph } from '../../src/graph/labelled-graph.js';
import { isBackward } from '../../src/graph/links.js';
import { Snapshot } from '../../src/graph/snapshot.js';
import { textLiteral } from '../../src/graph/literal.js';

const of = (rows) => labelledGraph(rows.map(([subject, predicate, object]) => ({ subject, predicate, object })));

it('has the links that a scan of the triples finds', async () => {
  const node = fc.constantFrom('a', 'b', 'c', 'd', 'e');
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(node, fc.constantFrom('p', 'q', 'r'), node), { maxLength: 30 }),
      async (rows) => {
        const { nodes, links } = await of(rows);
        const found = nodes.flatMap(({ label }, from) =>
          links
            .stepsFrom(from)
            .flatMap((step) =>
              [...links.along(from, step)].map(
                (link) =>
                  `${label} ${isBackward(step) ? '<' : '>'}${links.relationOf(step).label} ${nodes[links.target(link)].label}`,
              ),
            ),
        );
        expect(found.sort()).toEqual(rows.flatMap(([s, p, o]) => [`${s} >${p} ${o}`, `${o} <${p} ${s}`]).sort());
      },
    ),
    { seed: 1 },
  );
});

it.each([
  ['Zack Snyder', ['Zack Snyder']],
  ['ZACK SNYDER', ['Zack Snyder', 'zack snyder']],
  ['Gdansk.', ['Gdańsk']],
  ['1979-05-04', ['4 May 1979']],
  ['5', []],
  ['C', []],
])('finds what %j names', async (name, labels) => {
  const snapshot = await of(
    ['Zack Snyder', 'zack snyder', 'Gdańsk', '4 May 1979', '-5', 'C++'].map((object) => ['x', 'p', object]),
  );
  expect(
    snapshot
      .named(name)
      .map((node) => snapshot.nodes[node].label)
      .sort(),
  ).toEqual(labels);
});

it('is the same from an earlier version and its changes as from all its rows', async () => {
  const [iris, names, values] = [[...'abcdefghijklmnopqrst'], ['Ann', 'ANN', 'Bo', 'Cy'], ['x', 'y', 'Ann']];
  const term = fc.oneof(fc.constantFrom(...iris), fc.constantFrom(...values).map(textLiteral));
  const predicate = fc.constantFrom('p', 'q', 'r');
  const qualifiers = fc.array(fc.record({ predicate, object: term }), { maxLength: 1 });
  const step = fc.record({
    renamed: fc.dictionary(fc.constantFrom(...iris), fc.constantFrom(...names), { maxKeys: 2 }),
    dropped: fc.array(fc.nat(12), { maxLength: 3 }),
    added: fc.array(fc.record({ subject: fc.constantFrom(...iris), predicate, object: term, qualifiers })),
  });
  const entityOf = (iri, label) => ({ iri, label, aliases: [], types: [], formerIris: [`${label} ${iri}`] });
  const seenIn = (snapshot, keys) => ({
    nodes: snapshot.nodes,
    columns: [snapshot.subjects, snapshot.predicates, snapshot.objects].map((column) => [...column]),
    triples: snapshot.keys.map((_, at) => snapshot.triple(at)),
    found: keys.map((key) => snapshot.findTriple(key)),
    named: [...names, ...values].map((name) => snapshot.withKey(name.toLowerCase())),
    terms: [...iris, ...values.map(textLiteral), ...iris.map((iri) => `Bo ${iri}`)].map((one) => snapshot.nodeOf(one)),
  });
  const load = (...rows) => new Snapshot((iri) => iri).load(...rows);

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4 }), async (steps) => {
      let [entities, triples] = [iris.map((iri) => entityOf(iri, 'Bo')), []];
      let snapshot = await load([entities], []);
      const keys = [];
      for (const { renamed, dropped, added } of steps) {
        const [goneEntities, goneTriples] = [Object.keys(renamed), dropped.flatMap((at) => triples[at]?.key ?? [])];
        const come = Object.entries(renamed).map(([iri, label]) => entityOf(iri, label));
        const stated = added.map((one) => ({
          ...one,
          key: `${keys.push(`${keys.length + 1}`)}`,
          wordings: [],
          corrections: [],
        }));
        entities = [...entities.filter(({ iri }) => !goneEntities.includes(iri)), ...come];
        triples = [...triples.filter(({ key }) => !goneTriples.includes(key)), ...stated];
        const [earlier, before] = [snapshot, JSON.stringify(seenIn(snapshot, keys))];
        snapshot = await load([come], [stated], { snapshot, goneEntities, goneTriples });
        expect(seenIn(snapshot, keys)).toEqual(seenIn(await load([entities], [triples]), keys));
        expect(JSON.stringify(seenIn(earlier, keys))).toBe(before);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
