import { Group, Progress, SimpleGrid, Stack, Text } from '@mantine/core';
import type { BuildEvent, Report } from './report.js';
import type { ReactNode } from 'react';
import { counted, number, tokensOf, worded } from '../../parts/words.js';

const STAGES = {
  READ: 'Open the files',
  EXTRACT: 'Find facts in prose',
  ALIGN: 'Fit the ontology',
  DEDUPLICATE: 'Merge equal names',
  MEND: 'Repair violations',
  COMMIT: 'Save the version',
};

export function Stages({ build: { status, usageByStage }, event }: { build: Report; event?: BuildEvent }): ReactNode {
  const names = Object.keys(STAGES);
  if (!event && status !== 'SUCCEEDED' && status !== 'QUEUED' && status !== 'RUNNING') return null;
  const reached =
    status === 'SUCCEEDED' ? names.length : event && status !== 'QUEUED' ? names.indexOf(event.stage) : -1;
  return (
    <SimpleGrid cols={{ base: 2, sm: 3, lg: 6 }} spacing="sm">
      {Object.entries(STAGES).map(([stage, about], at) => {
        const { done, total } = at === reached ? event! : { done: Number(at < reached), total: 1 };
        const usage = usageByStage.find((one) => one.stage === stage)?.usage;
        const isWorking = at === reached && status === 'RUNNING';
        return (
          <Stack key={stage} gap={2}>
            <Progress
              aria-label={worded(stage)}
              value={Math.max(at === reached ? 8 : 0, (100 * done) / (total || 1))}
              color={at < reached ? 'teal' : undefined}
              animated={isWorking}
              mb={4}
            />
            <Text fw={600}>{worded(stage)}</Text>
            <Text size="xs" c="dimmed">
              {isWorking && total > 1 ? `${number(done)} of ${number(total)}` : about}
            </Text>
            {usage && (
              <Text size="xs" c="dimmed">
                {counted(tokensOf(usage), 'token')}
              </Text>
            )}
          </Stack>
        );
      })}
    </SimpleGrid>
  );
}

/** Each document that is being extracted, with those that are done at the end. */
export function Documents({ build }: { build: Report }): ReactNode {
  const isDone = ({ passages, extractedPassages }: Report['sources']['nodes'][number]): number =>
    Number(passages === extractedPassages);
  const prose = build.sources.nodes.filter(({ passages }) => passages).sort((a, b) => isDone(a) - isDone(b));
  return (
    prose.length > 0 && (
      <SimpleGrid
        cols={{ base: 1, md: 2 }}
        verticalSpacing={4}
        spacing="xl"
        mah={200}
        style={{ overflowY: 'auto' }}
        tabIndex={0}
        role="group"
        aria-label="Documents"
      >
        {prose.map(({ name, passages, extractedPassages }) => (
          <Group key={name} gap="xs" wrap="nowrap">
            <Text truncate flex={1}>
              {name}
            </Text>
            <Progress aria-label={name} value={(100 * extractedPassages!) / passages!} size="sm" w={90} />
            <Text size="xs" c="dimmed" w={120} ta="right">
              {extractedPassages} of {counted(passages!, 'passage')}
            </Text>
          </Group>
        ))}
      </SimpleGrid>
    )
  );
}
