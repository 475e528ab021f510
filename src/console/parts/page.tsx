import { Anchor, Badge, Box, Button, Group, NativeSelect, Stack, Tabs, Text, TextInput, Title } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { Search, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { useRead } from '../remote/hooks.js';
import { useGraph, useVersion } from '../shell/graph.js';
import { usePlace } from '../shell/place.js';
import { Deferred, Empty } from './states.js';
import { number } from './words.js';

export const Page = ({
  title,
  about,
  tools,
  children,
}: {
  title: string;
  about: string;
  tools?: ReactNode;
  children: ReactNode;
}): ReactNode => (
  <Stack gap="lg">
    <Group justify="space-between" align="start">
      <div>
        <Title order={1}>{title}</Title>
        <Text c="dimmed">{about}</Text>
      </div>
      {tools}
    </Group>
    {children}
  </Stack>
);

export interface Section {
  label: string;
  count?: number;
  content: ReactNode;
}

/** Tabs, with the open one in the URL. Only the parameters in `keeps` outlive a switch. */
export function Sections({
  of,
  keeps = ['version'],
}: {
  of: Record<string, Section | false>;
  keeps?: string[];
}): ReactNode {
  const place = usePlace();
  const sections = Object.entries(of).filter((entry): entry is [string, Section] => entry[1] !== false);
  const [open, { content }] = sections.find(([name]) => name === place.get('tab')) ?? sections[0];
  const kept = Object.fromEntries(keeps.map((name) => [name, place.get(name)]));
  return (
    <Tabs value={open} onChange={(tab) => place.go(place.at(place.view, { ...kept, tab }))}>
      <Tabs.List mb="lg">
        {sections.map(([name, { label, count }]) => (
          <Tabs.Tab
            key={name}
            value={name}
            fw={500}
            rightSection={
              count ? (
                <Badge color="gray" px={6}>
                  {number(count)}
                </Badge>
              ) : undefined
            }
          >
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value={open}>
        <Deferred key={open}>{content}</Deferred>
      </Tabs.Panel>
    </Tabs>
  );
}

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

/** Writes to a parameter of the URL once the typing pauses. */
export function SearchBox({ label, name = 'search' }: { label: string; name?: string }): ReactNode {
  const place = usePlace();
  const [typed, setTyped] = useState<string>();
  const commit = useDebouncedCallback((text: string) => {
    place.go(place.here({ [name]: text }), { replace: true });
    setTyped(undefined);
  }, 200);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={15} />}
      value={typed ?? place.get(name) ?? ''}
      onChange={({ target }) => (setTyped(target.value), commit(target.value))}
    />
  );
}

export function Filter({
  label,
  name,
  choices,
}: {
  label: string;
  name: string;
  choices: { value: string; label: string }[];
}): ReactNode {
  const place = usePlace();
  return (
    <NativeSelect
      aria-label={label}
      data={choices}
      value={place.get(name) ?? ''}
      onChange={({ target }) => place.go(place.here({ [name]: target.value }))}
    />
  );
}

export const Stat = ({ label, children }: { label: string; children: ReactNode }): ReactNode => (
  <Box>
    <Text size="xs" c="dimmed">
      {label}
    </Text>
    <Text size="xl" fw={600}>
      {children}
    </Text>
  </Box>
);

export const To = ({ href, children }: { href: string; children: ReactNode }): ReactNode => (
  <Anchor component={Link} href={href} fw={500}>
    {children}
  </Anchor>
);

export function EmptyGraph(): ReactNode {
  const [{ isEditor }, place] = [useGraph(), usePlace()];
  return (
    <Empty
      title="This graph has no facts yet"
      action={
        isEditor && (
          <Button component={Link} href={place.at('build')}>
            Add documents
          </Button>
        )
      }
    >
      {isEditor
        ? 'Its facts come from your documents, tables and RDF.'
        : 'They appear here once a version is published.'}
    </Empty>
  );
}

/** The filters that a link has set, each with a way to lift it. */
export function Narrowed({ by }: { by: string[] }): ReactNode {
  const place = usePlace();
  return by
    .filter((name) => place.get(name))
    .map((name) => (
      <Button
        key={name}
        component={Link}
        href={place.here({ [name]: null })}
        variant="light"
        size="xs"
        rightSection={<X size={14} role="img" aria-label="Lift this filter" />}
        maw="100%"
      >
        {name}: {place.get(name)}
      </Button>
    ));
}
