import { TagsInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { useRead } from '../../remote/hooks.js';
import { useGraph, useVersion } from '../../shell/graph.js';

const SOURCES = graphql(`
  query SourceNames($graph: String!, $version: Int!) {
    graph(name: $graph) {
      version(number: $version) {
        sources(first: 1000) {
          nodes {
            name
          }
        }
      }
    }
  }
`);

/** Only an editor may list the sources. A reader types the names that quotes show. */
export function SourceLimit({ value, onChange }: { value: string[]; onChange(names: string[]): void }): ReactNode {
  const [{ at }, { isEditor }] = [useVersion('published'), useGraph()];
  const names = useRead(SOURCES, isEditor ? at : undefined).data?.graph?.version?.sources.nodes.map(({ name }) => name);
  return (
    <TagsInput
      label="Only these sources"
      placeholder={value.length > 0 ? '' : 'All sources'}
      data={names}
      value={value}
      onChange={onChange}
      flex={1}
    />
  );
}
