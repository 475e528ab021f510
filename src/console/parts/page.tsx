import { Anchor, Badge, Box, Button, Group, Stack, Tabs, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useGraph } from '../shell/graph.js';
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
