import 'graphiql/style.css';
import './playground.css';
import { Button, Group, Text, useComputedColorScheme } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import CodeMirror from 'codemirror';
import { GraphiQL, type GraphiQLProps } from 'graphiql';
import { getOperationAST, parse, print } from 'graphql';
import { useState, type ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { BASE } from '../../remote/connection.js';
import { streams } from '../../remote/follow.js';
import { ENDS } from '../../remote/fragments.js';
import { complain, useRead } from '../../remote/hooks.js';
import { authorization } from '../../remote/request.js';
import { forgetQueries } from '../../remote/session.js';
import { Loaded } from '../../parts/states.js';
import { useGraph } from '../../shell/graph.js';
import { SAMPLE_QUESTIONS } from '../samples.js';
import { EXAMPLES, type Example, type Seed } from './examples.js';

const FIRST_FACT = graphql(
  `
    query FirstFact($graph: String!) {
      graph(name: $graph) {
        published {
          triples(first: 1) {
            nodes {
              ...Ends
            }
          }
        }
      }
    }
  `,
  [ENDS],
);

// The editors leave Tab to the page, so that they are no trap for a keyboard, and their fields get a name.
CodeMirror.defineInitHook((editor: CodeMirror.Editor) => {
  editor.addKeyMap({ Tab: false, 'Shift-Tab': false });
  editor.getScrollerElement().tabIndex = 0;
  editor.setOption('lineWrapping', true);
  editor.setOption('screenReaderLabel', editor.getWrapperElement().closest('[aria-label]')?.ariaLabel ?? 'Editor');
});

/** There is one tab, which holds the last query or the chosen example. */
const storage: GraphiQLProps['storage'] = {
  length: 0,
  getItem: (key) => (key.endsWith(':tabState') ? null : localStorage.getItem(key)),
  setItem: (key, value) => localStorage.setItem(key, value),
  removeItem: (key) => localStorage.removeItem(key),
  clear: forgetQueries,
};

function isSubscription(query: string, name?: string | null): boolean {
  try {
    return getOperationAST(parse(query), name)?.operation === 'subscription';
  } catch {
    return false;
  }
}

/** Errors are results here, so this does not go through `request`. */
const fetcher: NonNullable<GraphiQLProps['fetcher']> = async ({ query, variables, operationName }, options) => {
  if (isSubscription(query, operationName))
    return streams.iterate({ query, variables, operationName: operationName ?? undefined }) as never;
  const headers = { 'content-type': 'application/json', ...authorization(), ...options?.headers };
  const body = JSON.stringify({ query, variables, operationName });
  return (await fetch(new URL('graphql', BASE), { method: 'POST', headers, body })).json();
};

export default function Playground(): ReactNode {
  const { name: graph } = useGraph();
  return (
    <Loaded read={useRead(FIRST_FACT, { graph })}>
      {(data) => {
        const fact = data.graph?.published.triples.nodes[0];
        const entity = fact?.subject.label ?? 'Orvane Robotics';
        const seed =
          graph === 'sample' || !fact
            ? { entity: 'Orvane Robotics', question: SAMPLE_QUESTIONS[0], answer: 'Tromsø' }
            : { entity, question: `What is the ${fact.predicate.label} of ${entity}?`, answer: fact.object.label };
        return <Editor seed={{ graph, ...seed }} />;
      }}
    </Loaded>
  );
}

const textOf = ({ document }: Example, variables: object): { query: string; variables: string } => ({
  query: `${print(document)}\n`,
  variables: JSON.stringify(variables, null, 2),
});

function Editor({ seed }: { seed: Seed }): ReactNode {
  const { isEditor } = useGraph();
  const [first] = useState(() =>
    storage!.getItem('graphiql:query') ? {} : textOf(EXAMPLES[0], EXAMPLES[0].variables(seed)),
  );
  const {
    mutate,
    data: chosen,
    submittedAt,
  } = useMutation({
    mutationFn: async (example: Example) => textOf(example, await example.variables(seed)),
    onError: complain,
  });
  return (
    <>
      <Group gap={6} mb="sm">
        <Text c="dimmed" mr={4}>
          Examples
        </Text>
        {EXAMPLES.filter(({ isForEditors }) => isEditor || !isForEditors).map((example) => (
          <Button key={example.name} size="xs" variant="default" radius="xl" fw={400} onClick={() => mutate(example)}>
            {example.name}
          </Button>
        ))}
      </Group>
      <div className="playground">
        <GraphiQL
          fetcher={fetcher}
          key={chosen && submittedAt}
          storage={storage}
          {...(chosen ?? first)}
          forcedTheme={useComputedColorScheme()}
          defaultEditorToolsVisibility="variables"
          isHeadersEditorEnabled={false}
        />
      </div>
    </>
  );
}
