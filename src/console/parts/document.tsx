import { Button, Drawer, Group, Stack, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { graphql, type ResultOf } from '../../client/graphql.js';
import { useAction, useRead } from '../remote/hooks.js';
import { download } from '../remote/request.js';
import { usePlace } from '../shell/place.js';
import { Empty, Loaded } from './states.js';

const EXCERPT = graphql(`
  query Excerpt($id: ID!, $start: Int!, $end: Int!) {
    graphSource(id: $id) {
      name
      downloadPath
      text(start: $start, end: $end)
    }
  }
`);

interface Excerpt {
  read: UseQueryResult<ResultOf<typeof EXCERPT>>;
  parts?: { before: string; marked: string; after: string; hasEarlier: boolean; hasLater: boolean };
}

/** A span of a source, with some characters on each side. A source may be far too long to fetch whole. */
export function useExcerpt(id: string | undefined, start: number, end: number, before: number, after: number): Excerpt {
  const from = Math.max(0, start - before);
  const read = useRead(EXCERPT, id ? { id, start: from, end: end + after } : undefined, { isCostly: true });
  const text = read.data?.graphSource?.text;
  if (typeof text !== 'string') return { read };
  const parts = {
    before: text.slice(0, start - from),
    marked: text.slice(start - from, end - from),
    after: text.slice(end - from),
  };
  return { read, parts: { ...parts, hasEarlier: from > 0, hasLater: parts.after.length === after } };
}

const STEP = 5000;

/** Opens over any view whose URL names a document. */
export function DocumentDrawer(): ReactNode {
  const place = usePlace();
  const [id, start = 0, end = start] = [place.get('document'), place.number('start'), place.number('end')];
  return (
    <Drawer
      opened={Boolean(id)}
      onClose={() => place.go(place.here({ document: null, start: null, end: null }), { replace: true })}
      title="Source"
      position="right"
      size="xl"
      padding="lg"
    >
      {id && <Document key={`${id} ${start}`} id={id} start={start} end={end} />}
    </Drawer>
  );
}

const intoView = (mark: HTMLElement | null): void => mark?.scrollIntoView({ block: 'center' });

function Document({ id, ...marked }: { id: string; start: number; end: number }): ReactNode {
  const [shift, setShift] = useState(0);
  const { read, parts } = useExcerpt(id, marked.start + shift, shift ? marked.start + shift : marked.end, STEP, STEP);
  const save = useAction(({ downloadPath, name }: { downloadPath: string; name: string }) =>
    download(`.${downloadPath}`, name),
  );
  return (
    <Loaded read={read}>
      {({ graphSource: source }) =>
        !source || !parts ? (
          <Empty title="This source is gone">It may have been erased.</Empty>
        ) : (
          <Stack>
            <Group
              justify="space-between"
              pos="sticky"
              top={60}
              bg="var(--mantine-color-body)"
              pb="xs"
              style={{ zIndex: 1 }}
            >
              <Text fw={600} size="md">
                {source.name}
              </Text>
              <Button
                size="xs"
                variant="default"
                leftSection={<Download size={14} />}
                loading={save.isPending}
                onClick={() => save.mutate(source)}
              >
                Original
              </Button>
            </Group>
            {parts.hasEarlier && (
              <Button variant="subtle" onClick={() => setShift(shift - 2 * STEP)}>
                Earlier text
              </Button>
            )}
            <Text className="document">
              {parts.before}
              {parts.marked && <mark ref={intoView}>{parts.marked}</mark>}
              {parts.after}
            </Text>
            {parts.hasLater && (
              <Button variant="subtle" onClick={() => setShift(shift + 2 * STEP)}>
                Later text
              </Button>
            )}
          </Stack>
        )
      }
    </Loaded>
  );
}
