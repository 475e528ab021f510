import { SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';

export const Pair = ({ before, after }: { before: ReactNode; after: ReactNode }): ReactNode => (
  <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xs">
    {Object.entries({ Before: before, After: after }).map(([name, content]) => (
      <div key={name} className="tinted" role="group" aria-label={name}>
        <Text size="xs" c="dimmed">
          {name}
        </Text>
        {content}
      </div>
    ))}
  </SimpleGrid>
);
