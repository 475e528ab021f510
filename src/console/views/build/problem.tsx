import { Group, Text } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { worded } from '../../parts/words.js';

/** Some cures name a field of the API, which has a counterpart here. */
const COUNTERPARTS = {
  'Go on with resumeGraphBuild': 'Resume it with a higher cap, or with none',
  'Map it again with mapGraphTerm': 'Map it again under Ontology',
  "The version's heldOutFacts": 'The tab “Held-out facts”',
};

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
      <Text>{Object.entries(COUNTERPARTS).reduce((text, [field, ours]) => text.replace(field, ours), message)}</Text>
    </div>
  </Group>
);
