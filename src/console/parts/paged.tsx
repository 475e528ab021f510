import { ActionIcon, Group, Stack, Table, Text, VisuallyHidden } from '@mantine/core';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Fragment, useRef, type ReactNode } from 'react';
import { PAGE_SIZE, type Pages } from '../remote/hooks.js';
import { Loaded } from './states.js';
import { number } from './words.js';

interface PagedProps<Node> {
  pages: Pages<Node>;
  empty: ReactNode;
  children(nodes: Node[]): ReactNode;
}

export function Paged<Node>({ pages: { read, page, trail, setTrail }, empty, children }: PagedProps<Node>): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  function turn(to: string[]): void {
    if (read.isPlaceholderData) return;
    setTrail(to);
    if (list.current!.getBoundingClientRect().top < 0) list.current!.scrollIntoView();
  }
  const from = trail.length * PAGE_SIZE;
  return (
    <Loaded read={read}>
      {() =>
        !page?.totalCount ? (
          empty
        ) : (
          <Stack gap="sm" ref={list} aria-busy={read.isPlaceholderData}>
            <div className={read.isPlaceholderData ? 'stale' : undefined}>{children(page.nodes)}</div>
            {(trail.length > 0 || page.pageInfo.hasNextPage) && (
              <Group gap={6} justify="end">
                <Text c="dimmed" size="xs" mr={4} role="status">
                  {number(from + 1)}–{number(from + page.nodes.length)} of {number(page.totalCount)}
                </Text>
                <ActionIcon
                  variant="default"
                  aria-label="Previous page"
                  disabled={trail.length === 0}
                  onClick={() => turn(trail.slice(0, -1))}
                >
                  <ChevronLeft size={16} />
                </ActionIcon>
                <ActionIcon
                  variant="default"
                  aria-label="Next page"
                  disabled={!page.pageInfo.hasNextPage}
                  onClick={() => turn([...trail, page.pageInfo.endCursor!])}
                >
                  <ChevronRight size={16} />
                </ActionIcon>
              </Group>
            )}
          </Stack>
        )
      }
    </Loaded>
  );
}

/** A row that holds state gives its own key. */
export const PagedRows = <Node,>({
  children,
  ...rest
}: Omit<PagedProps<Node>, 'children'> & { children(node: Node): ReactNode }): ReactNode => (
  <Paged {...rest}>
    {(nodes) => (
      <div className="rows">
        {nodes.map((node, at) => (
          <Fragment key={at}>{children(node)}</Fragment>
        ))}
      </div>
    )}
  </Paged>
);

/** An empty heading stands over buttons. */
export const Grid = ({ head, rows }: { head: string[]; rows: ReactNode[][] }): ReactNode => (
  <Table.ScrollContainer minWidth={480} type="native" tabIndex={0}>
    <Table data={{ head: head.map((name) => name || <VisuallyHidden key="">Actions</VisuallyHidden>), body: rows }} />
  </Table.ScrollContainer>
);
