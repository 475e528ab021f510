import fc from 'fast-check';
import { labelledGraph } from '../../src/graph/labelled-graph.js';
import { isBackward } from '../../src/graph/links.js';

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
