import { csv } from './api.js';

export const ONTOLOGY = {
  name: 'staff.yaml',
  text: `types: { person: , engineer: person, firm: , city: }
predicates:
  works for: { domain: person, range: firm, qualifiers: [since] }
  knows: { domain: person, range: person }
  born in: { domain: person, range: city, single: true }
qualifiers: { since: date }`,
};

export const worksFor = (person, firm) => `${person},person,works for,${firm},firm`;

/** Its second row runs backwards, and is swapped. */
export const STAFF = csv(
  'staff.csv',
  worksFor('Ann', 'Orvane'),
  'Tessel,firm,works for,Bo,person',
  'Ann,person,born in,Oslo,city',
);

export async function staffGraph(api, input = {}, ...more) {
  const graph = await api.createGraph({ ontologyFiles: [ONTOLOGY], ...input });
  await api.build(graph, { sources: [STAFF, ...more] });
  return graph;
}

export async function tripleId(api, graph, subject, predicate, object?) {
  const filter = `subject: "${subject}", predicate: "${predicate}"${object ? `, object: "${object}"` : ''}`;
  return (await api.graph(graph, `head { triples(filter: {${filter}}) { nodes { id } } }`)).head.triples.nodes[0].id;
}

export const correctionsOf = async (api, graph, filter = '', selection = 'id action status') =>
  (await api.graph(graph, `corrections(filter: {${filter}}, first: 1000) { nodes { ${selection} } }`)).corrections
    .nodes;
