import { randomUUID } from 'node:crypto';
import { Network } from '../../src/answer/network.js';
import { Verifier } from '../../src/answer/verifier.js';
import { parseLiteral } from '../../src/graph/literal.js';
import { openIri } from '../../src/graph/terms.js';
import { loadGraph } from '../../src/ontology/load-graph.js';
import { unconstrained } from '../../src/ontology/ontology.js';
import { readSettings } from '../../src/runtime/settings.js';
import { SparqlEngine } from '../../src/sparql/engine.js';
import { selectOn } from '../../src/sparql/query.js';
import { realEncoder } from './encoder.js';

/**
 * The real network and SPARQL engine, for the tests of one file. Gives a function that opens a graph. A line is
 * `name: type | predicate = value {qualifier = value} | …`, and `singles` are the single-valued predicates.
 */
export async function realKnowledge() {
  const { onnx, encoder } = await realEncoder();
  const network = await Network.load(onnx, readSettings().verifierFolder);
  const engine = new SparqlEngine(30);
  afterAll(() => engine.stop());
  return async (lines, singles = []) => {
    const [entities, triples] = [new Map(), []];
    function entity(label, type?) {
      const iri = `urn:test:${encodeURIComponent(label)}`;
      if (!entities.has(iri)) entities.set(iri, { iri, label, aliases: [], types: [], formerIris: [] });
      if (type) entities.get(iri).types.push(openIri(type));
      return iri;
    }
    function link(text) {
      const [predicate, value] = text.split(' = ');
      return { predicate: openIri(predicate), object: parseLiteral(value) ?? entity(value) };
    }
    for (const line of lines.trim().split(/\n\s*/)) {
      const [head, ...facts] = line.split(' | ');
      const subject = entity(...head.split(': '));
      for (const [fact, ...details] of facts.map((one) => one.replaceAll('}', '').split(' {')))
        triples.push({
          key: `k${triples.length}`,
          subject,
          ...link(fact),
          qualifiers: details.map(link),
          wordings: [],
          corrections: [],
        });
    }
    const predicates = singles.map((label) => ({ ...unconstrained(openIri(label), label), isSingle: true }));
    const graph = await loadGraph({ open: true, types: [], predicates }, [[...entities.values()]], [triples]);
    return {
      ...graph,
      verifier: new Verifier(network, graph.snapshot, encoder, async (found) => found.map(() => [])),
      select: selectOn(engine, { ...graph, version: { graphId: randomUUID(), number: 1, contentHash: '' } }),
    };
  };
}

export const FIRMS = `
  Alder: company | based in = Leeds | founded = 1998 | revenue = €40 million | number of employees = 1200 | founded by = Sofia Marek
  Birch: company | based in = Lyon | founded = 2015 | revenue = €3.5 million | number of employees = 85 | listed = no
  Cedar: company | based in = Leeds | founded = 3 May 2015 | revenue = $60 million | number of employees = 430
  Dunmore: company | based in = Graz | founded = 1951 | revenue = €900 million | listed = yes | acquired = Cedar {date = 2019} {price = €120 million}
  Dunmore | acquired = Elm {date = 2022} {price = €8 million}
  Elm: company
  Leeds: city | country = United Kingdom
  Lyon: city | country = France
  Graz: city | country = Austria
  Nora Quist: person | date of birth = 3 March 1970 | place of birth = Graz | works for = Alder {start = 2010}
  Omar Haddad: person | date of birth = 12 July 1985 | works for = Alder {start = 2008} {end = 2016} | works for = Birch {start = 2016}
  Sofia Marek: person | date of birth = 1985 | place of birth = Lyon
  Aurora: ship | owner = Alder | length = 120 m | port = Leeds
  Borealis: ship | owner = Alder | length = 0.3 km | port = Lyon
  Calypso: ship | owner = Birch | length = 120 m
  Dawn: barge | port = Leeds`;

export const SINGLES = ['based in', 'place of birth', 'owner', 'length', 'revenue'];
