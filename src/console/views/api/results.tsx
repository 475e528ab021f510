import { Card, Group, Pagination, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { PAGE_SIZE } from '../../remote/hooks.js';
import { Grid } from '../../parts/paged.js';
import { Empty } from '../../parts/states.js';
import { counted } from '../../parts/words.js';

/** The W3C's JSON format. A value is an object when it is a quoted triple. */
export interface SparqlResults {
  head: { vars?: string[] };
  boolean?: boolean;
  results?: { bindings: Record<string, { type: string; value: unknown } | undefined>[] };
}

export function Results({
  results: {
    head: { vars = [] },
    boolean,
    results,
  },
}: {
  results: SparqlResults;
}): ReactNode {
  const [page, setPage] = useState(1);
  if (!results)
    return (
      <Card>
        <Text size="xl" fw={600} role="status">
          {boolean ? 'Yes' : 'No'}
        </Text>
      </Card>
    );
  const { bindings } = results;
  if (bindings.length === 0) return <Empty title="Nothing matches" />;
  const rows = bindings.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((row) =>
    vars.map((name) => {
      const { type, value = '' } = row[name] ?? {};
      return (
        <Text c={type === 'literal' ? undefined : 'dimmed'}>
          {typeof value === 'string' ? value : JSON.stringify(value)}
        </Text>
      );
    }),
  );
  return (
    <Card pt="xs" component="section" aria-label="Results">
      <Grid head={vars} rows={rows} />
      <Group justify="space-between" mt="sm">
        <Text size="xs" c="dimmed" role="status">
          {counted(bindings.length, 'row')}
        </Text>
        <Pagination
          size="sm"
          hideWithOnePage
          total={Math.ceil(bindings.length / PAGE_SIZE)}
          value={page}
          onChange={setPage}
          getControlProps={(control) => ({ 'aria-label': `${control} page` })}
        />
      </Group>
    </Card>
  );
}
