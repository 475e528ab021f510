// What a graph should hold, worked out anew from its sources and decisions each time, in the plainest way.
// A fact is [subject, predicate, object]. A name that starts with "P" is a person's, and any other a firm's.

export const typeOf = (name) => (name.startsWith('P') ? 'person' : 'firm');

const factId = (source, fact) => `${source} ${fact}`;

/** For each name, the least of the names that people have made one with it. */
function groupsOf(decisions) {
  const groups = [];
  const groupOf = (name) => groups.find((group) => group.has(name)) ?? groups[groups.push(new Set([name])) - 1];
  for (const { kind, names } of decisions) {
    if (kind === 'SPLIT') groupOf(names[0]).delete(names[1]);
    if (kind !== 'MERGE') continue;
    const [into, from] = names.map(groupOf);
    if (into === from) continue;
    for (const name of from) into.add(name);
    from.clear();
  }
  return (name) => [...groupOf(name)].sort()[0];
}

export function naiveGraph({ sources, decisions }, hasOntology) {
  const nameOf = groupsOf(decisions);
  const lineOf = ([subject, predicate, object]) => `${nameOf(subject)} | ${predicate} | ${nameOf(object)}`;
  const vetoed = decisions.flatMap(({ kind, facts }) => (kind === 'VETO' ? facts : []));
  const stated = Object.entries(sources).flatMap(([source, facts]) =>
    facts.map((fact) => {
      const id = factId(source, fact);
      const isSwapped = hasOntology && typeOf(fact[0]) === 'firm' && !vetoed.includes(id);
      return { id, isSwapped, line: lineOf(isSwapped ? fact.toReversed() : fact) };
    }),
  );
  const lines = new Set(stated.map(({ line }) => line));
  for (const { retract, add, facts } of decisions.filter(({ kind }) => kind === 'EDIT')) {
    if (retract) lines.delete(lineOf(retract));
    for (const { id, line } of stated) if (facts.includes(id)) lines.delete(line);
    if (add) lines.add(lineOf(add));
  }
  const lastOf = (kind, name) => decisions.findLast((one) => one.kind === kind && nameOf(one.names[0]) === name);
  return {
    lines: [...lines].sort(),
    stated,
    labelOf: (name) => lastOf('RENAME', name)?.label,
    typeOf: (name) => lastOf('TYPES', name)?.type,
  };
}
