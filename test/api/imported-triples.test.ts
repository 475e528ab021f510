import { Api } from '../support/api.js';

const api = await Api.start();

describe.each(['GENERAL', 'NONE'])('under the ontology %s', (ontology) => {
  async function askerOf(...lines) {
    const graph = await api.createGraph({ ontology });
    await api.build(graph, { sources: [{ name: 'a.csv', text: lines.join('\n') }] });
    return async (question) => (await api.ask({ graph, question }, 'text')).text;
  }

  it.each(['start,end', 'from,to'])('heeds the dates in the columns %s', async (columns) => {
    const ask = await askerOf(
      `subject,predicate,object,${columns}`,
      'Ann Lee,works for,Acme,2001,2005',
      'Bo Ek,works for,Acme,2006,',
    );
    expect([await ask('Who works for Acme?'), await ask('Who worked for Acme in 2003?')]).toEqual(['Bo Ek', 'Ann Lee']);
  });

  it('reads its own CSV export as the same triples, with no qualifier more', async () => {
    const [from, to] = [await api.createGraph({ ontology }), await api.createGraph({ ontology })];
    const text = 'subject,predicate,object,start\nAnn Lee,works for,Acme,2001\nAnn Lee,height,171 cm,';
    await api.build(from, { sources: [{ name: 'a.csv', text }] });
    const exported = await (await api.fetch(`/graphs/${from}/exports/csv`)).text();
    expect((await api.build(to, { sources: [{ name: 'b.csv', text: exported }] })).problems).toEqual([]);
    const { head } = await api.graph(to, 'head { triples { nodes { qualifiers { predicate { label } } } } }');
    expect(head.triples.nodes.flatMap(({ qualifiers }) => qualifiers)).toHaveLength(1);
    expect(await api.triples(to)).toEqual(await api.triples(from));
  });

  it('supports no triple against its own sentence', async () => {
    const ask = await askerOf(
      'subject,predicate,object,text',
      'Ann Lee,founded,Acme,Ann Lee did not found Acme.',
      'Bo Ek,founded,Birch,Birch was not founded by Bo Ek.',
      'Cy Orr,founded,Cobalt,"Cy Orr, who never studied, founded Cobalt."',
    );
    const answers = [];
    for (const name of ['Acme', 'Birch', 'Cobalt']) answers.push((await ask(`Who founded ${name}?`)) || undefined);
    expect(answers).toEqual([undefined, undefined, 'Cy Orr']);
  });
});
