import { Button, Card, CloseButton, Group, Loader, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { FileText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { graphql, type ResultOf } from '../../../client/graphql.js';
import { useRead } from '../../remote/hooks.js';
import { upload } from '../../remote/request.js';
import { Form } from '../../parts/form.js';
import { Stat } from '../../parts/page.js';
import { Failure, Loaded } from '../../parts/states.js';
import { counted, duration, number, size, tokensOf } from '../../parts/words.js';
import { useGraph } from '../../shell/graph.js';
import { CapInput } from './cap.js';
import { Drop } from './drop.js';
import { Problem } from './problem.js';
import { useStartBuild } from './start.js';

const ESTIMATE = graphql(`
  query Estimate($input: StartGraphBuildInput!) {
    estimate: estimateGraphBuild(input: $input) {
      passages
      newPassages
      seconds
      isMeasured
      usage {
        llmCalls
        promptTokens
        completionTokens
      }
      problems {
        source
        code
        message
      }
    }
  }
`);

interface Staged {
  file: File;
  uploadId?: string;
  error?: Error;
}

/** Files are uploaded as they come. Nothing is spent until their cost has been shown. */
export function Intake(): ReactNode {
  const [{ name: graph }, start] = [useGraph(), useStartBuild()];
  const [staged, setStaged] = useState<Staged[]>([]);
  const [cap, setCap] = useState<number | null>(null);
  async function add(files: File[]): Promise<void> {
    const byName = new Map(files.map((file) => [file.name, { file }]));
    setStaged((all) => [...all.filter(({ file }) => !byName.has(file.name)), ...byName.values()]);
    for (const { file } of byName.values()) {
      const outcome = await upload(file).then(
        ({ uploadId }) => ({ uploadId }),
        (error: Error) => ({ error }),
      );
      setStaged((all) => all.map((one) => (one.file === file ? { file, ...outcome } : one)));
    }
  }
  const sources = staged.flatMap(({ file: { name }, uploadId }) => (uploadId ? [{ name, uploadId }] : []));
  const waiting = staged.filter(({ uploadId, error }) => !uploadId && !error).length;
  const isReady = waiting === 0 && sources.length > 0;
  const read = useRead(ESTIMATE, isReady ? { input: { graph, sources } } : undefined, { isCostly: true });
  const building = useMutation({
    mutationFn: () => start({ sources, tokenBudget: cap }),
    onSuccess: () => (setStaged([]), setCap(null)),
  });
  return (
    <Card component="section" aria-label="Add sources">
      <Form onSubmit={building.mutate}>
        <Drop onFiles={(files) => void add(files)} />
        {staged.length > 0 && (
          <>
            <Title order={2} size="h3">
              {counted(staged.length, 'file')} to add
            </Title>
            <Stack gap={2} mah={220} style={{ overflowY: 'auto' }}>
              {staged.map(({ file, uploadId, error }) => (
                <Group key={file.name} gap="xs" wrap="nowrap">
                  {uploadId || error ? <FileText size={16} /> : <Loader size={16} />}
                  <Text truncate>{file.name}</Text>
                  <Text size="xs" c={error ? 'red' : 'dimmed'} flex={1} miw={60}>
                    {error?.message ?? size(file.size)}
                  </Text>
                  {error && (
                    <Button size="compact-xs" variant="default" onClick={() => void add([file])}>
                      Try again
                    </Button>
                  )}
                  <CloseButton
                    size="sm"
                    aria-label={`Leave out ${file.name}`}
                    onClick={() => setStaged(staged.filter((one) => one.file !== file))}
                  />
                </Group>
              ))}
            </Stack>
            {waiting > 0 && (
              <Text c="dimmed" role="status">
                Uploading: {waiting} to go…
              </Text>
            )}
            {isReady && <Loaded read={read}>{({ estimate }) => <Estimate {...estimate} />}</Loaded>}
            <Failure error={building.error} />
            <Group align="end" gap="xs">
              {Boolean(read.data?.estimate.usage.llmCalls) && (
                <CapInput label="Pause at this many tokens" value={cap} onChange={setCap} />
              )}
              <Button variant="default" ml="auto" onClick={() => setStaged([])}>
                Clear
              </Button>
              <Button type="submit" disabled={!isReady || read.isPending} loading={building.isPending}>
                Build
              </Button>
            </Group>
          </>
        )}
      </Form>
    </Card>
  );
}

const Estimate = ({
  passages,
  newPassages,
  usage,
  seconds,
  isMeasured,
  problems,
}: ResultOf<typeof ESTIMATE>['estimate']): ReactNode => (
  <Stack gap="xs" role="group" aria-label="Estimate">
    <Stack className="tinted" gap="xs" p="md">
      {usage.llmCalls > 0 && (
        <SimpleGrid cols={{ base: 2, sm: 4 }}>
          <Stat label="Passages to read">{number(newPassages)}</Stat>
          <Stat label="Calls to the chat model">≈ {number(usage.llmCalls)}</Stat>
          <Stat label="Tokens">≈ {number(tokensOf(usage))}</Stat>
          <Stat label="The model’s time">≈ {duration(seconds)}</Stat>
        </SimpleGrid>
      )}
      <Text c="dimmed">
        {usage.llmCalls === 0
          ? 'This build is expected to spend no tokens.'
          : isMeasured
            ? 'At the rates of this server’s earlier builds.'
            : 'At usual rates, since this server has not yet built with this model.'}
        {passages > newPassages && ` Already paid for: ${counted(passages - newPassages, 'passage')}.`}
      </Text>
    </Stack>
    {problems.slice(0, 20).map((problem, at) => (
      <Problem key={at} {...problem} />
    ))}
    {problems.length > 20 && <Text c="dimmed">And {counted(problems.length - 20, 'more problem')}.</Text>}
  </Stack>
);
