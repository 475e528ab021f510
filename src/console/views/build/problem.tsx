import { Group, Text } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { worded } from '../../parts/words.js';

export const Problem = ({
  source,
  code,
  message,
}: {
  source: string | null;
  code: string;
  message: string;
}): ReactNode => (
  <Group gap="xs" wrap="nowrap" align="start">
    <TriangleAlert size={16} color="var(--mantine-color-yellow-text)" style={{ marginTop: 2 }} />
    <div>
      <Text fw={600}>
        {worded(code)}
        {source && (
          <Text span c="dimmed" fw={400}>
            {' '}
            · {source}
          </Text>
        )}
      </Text>
      <Text>{message}</Text>
    </div>
  </Group>
);
