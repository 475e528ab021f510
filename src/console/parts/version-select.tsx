import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { graphql } from '../../client/graphql.js';
import { useRead } from '../remote/hooks.js';
import { useGraph, useVersion } from '../shell/graph.js';
import { usePlace } from '../shell/place.js';

const VERSIONS = graphql(`
  query VersionNumbers($graph: String!) {
    graph(name: $graph) {
      versions(first: 1000) {
        nodes {
          number
        }
      }
    }
  }
`);

/** Newest first. */
export const useVersionNumbers = (): number[] | undefined =>
  useRead(VERSIONS, { graph: useGraph().name }).data?.graph?.versions.nodes.map((version) => version.number);

export function VersionSelect({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number;
  onChange(version: number): void;
}): ReactNode {
  const [{ head, published }, listed = []] = [useGraph(), useVersionNumbers()];
  const noteOn = (version: number): string =>
    version > published
      ? ' (draft)'
      : version === published
        ? head > published
          ? ' (published)'
          : ' (latest)'
        : version
          ? ''
          : ' (empty)';
  return (
    <NativeSelect
      aria-label={label}
      data={[...new Set([...listed, value])].map((version) => ({
        value: String(version),
        label: `Version ${version}${noteOn(version)}`,
      }))}
      value={value}
      onChange={(event) => onChange(Number(event.target.value))}
    />
  );
}

export function VersionPicker({ usual = 'head' }: { usual?: 'head' | 'published' }): ReactNode {
  const [place, graph, { at }] = [usePlace(), useGraph(), useVersion(usual)];
  return (
    <VersionSelect
      label="Version"
      value={at.version}
      onChange={(version) => place.go(place.here({ version: version === graph[usual] ? null : version }))}
    />
  );
}
