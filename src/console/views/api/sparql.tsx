import 'codemirror/lib/codemirror.css';
import './sparql.css';
import { Button, Group, Kbd, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import CodeMirror from 'codemirror';
import 'codemirror/mode/sparql/sparql.js';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { request } from '../../remote/request.js';
import { Empty, Failure, Loading } from '../../parts/states.js';
import { VersionPicker } from '../../parts/version-select.js';
import { useVersion } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { Results, type SparqlResults } from './results.js';

const SPARQL = graphql(`
  query Sparql($graph: String!, $version: Int!, $query: String!) {
    graph(name: $graph) {
      version(number: $version) {
        sparql(query: $query)
      }
    }
  }
`);

const EXAMPLES = {
  'Some facts': `SELECT ?subject ?predicate ?object {
  ?s ?p ?o .
  ?p rdfs:label ?predicate .
  ?s rdfs:label ?subject .
  ?o rdfs:label ?object .
}
LIMIT 50`,
  'Entities by type': `SELECT ?type (COUNT(?entity) AS ?entities) {
  ?entity a/rdfs:label ?type .
}
GROUP BY ?type
ORDER BY DESC(?entities)`,
};

export default function Sparql(): ReactNode {
  const [place, { at }] = [usePlace(), useVersion('published')];
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<CodeMirror.Editor>(null);
  const { mutate, data, error, isPending, submittedAt } = useMutation({
    mutationFn: (query: string) => request(SPARQL, { ...at, query }),
  });
  function run(): void {
    const query = editor.current!.getValue();
    place.go(place.here({ query }), { replace: true });
    mutate(query);
  }
  const onShortcut = useEffectEvent(run);
  const firstText = useEffectEvent(() => place.get('query') ?? EXAMPLES['Some facts']);
  useEffect(() => {
    const made = (editor.current = CodeMirror(box.current!, {
      value: firstText(),
      mode: 'sparql',
      theme: 'console',
      lineWrapping: true,
      screenReaderLabel: 'SPARQL query',
      extraKeys: { 'Ctrl-Enter': () => onShortcut(), 'Cmd-Enter': () => onShortcut(), Tab: false, 'Shift-Tab': false },
    }));
    return () => made.getWrapperElement().remove();
  }, []);
  const results = data?.graph?.version?.sparql as SparqlResults | undefined;
  return (
    <Stack gap="sm">
      <Group gap={6}>
        <Text c="dimmed" mr={4}>
          Examples
        </Text>
        {Object.entries(EXAMPLES).map(([name, query]) => (
          <Button
            key={name}
            size="xs"
            variant="default"
            radius="xl"
            fw={400}
            onClick={() => (editor.current!.setValue(query), run())}
          >
            {name}
          </Button>
        ))}
      </Group>
      <div ref={box} className="sparql" />
      <Group gap="sm">
        <Button onClick={run} loading={isPending}>
          Run
        </Button>
        <Text size="xs" c="dimmed" flex={1}>
          <Kbd size="xs">Ctrl</Kbd> <Kbd size="xs">Enter</Kbd>
        </Text>
        <VersionPicker usual="published" />
      </Group>
      <Failure error={error} />
      {isPending ? (
        <Loading />
      ) : results ? (
        <Results key={submittedAt} results={results} />
      ) : (
        !error && (
          <Empty title="Run a query to see its results">
            The usual prefixes are declared, with “general” for the built-in ontology.
          </Empty>
        )
      )}
    </Stack>
  );
}
