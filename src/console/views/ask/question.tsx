import { Button, Group, NativeSelect, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { SlidersHorizontal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { graphql } from '../../../client/graphql.js';
import { request } from '../../remote/request.js';
import { Form } from '../../parts/form.js';
import { Failure } from '../../parts/states.js';
import { counted } from '../../parts/words.js';
import { useVersion } from '../../shell/graph.js';
import { usePlace } from '../../shell/place.js';
import { SAMPLE_QUESTIONS } from '../samples.js';
import { SourceLimit } from './source-limit.js';

const START = graphql(`
  mutation Ask($input: AskGraphInput!) {
    startRefinement(input: $input) {
      id
    }
  }
`);

const PROPOSERS = [
  { value: 'AUTO', label: 'The network, then a hosted chat model' },
  { value: 'NETWORK', label: 'The network alone' },
  { value: 'LLM', label: 'The chat model' },
] as const;

export function Question(): ReactNode {
  const [place, { at }] = [usePlace(), useVersion('published')];
  const [text, setText] = useState('');
  const [hasOptions, setHasOptions] = useState(false);
  const [sources, setSources] = useState<string[]>([]);
  const [proposer, setProposer] = useState<(typeof PROPOSERS)[number]['value']>('AUTO');
  const { mutate, error, isPending } = useMutation({
    mutationFn: (question: string) =>
      request(START, { input: { ...at, question, proposer, sources: sources.length > 0 ? sources : null } }),
    onSuccess: ({ startRefinement: { id } }) => place.go(place.here({ answer: id })),
  });
  return (
    <Form onSubmit={() => mutate(text)}>
      <Group gap="xs" align="start">
        <TextInput
          aria-label="Question"
          placeholder="Ask about something that the graph names"
          value={text}
          onChange={({ target }) => setText(target.value)}
          size="md"
          flex="1 1 10rem"
          maxLength={2000}
          required
        />
        <Button type="submit" size="md" loading={isPending}>
          Ask
        </Button>
        <Button
          variant="default"
          size="md"
          px="sm"
          aria-label="Options"
          aria-expanded={hasOptions}
          onClick={() => setHasOptions(!hasOptions)}
        >
          <SlidersHorizontal size={17} />
        </Button>
      </Group>
      {hasOptions ? (
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          <SourceLimit value={sources} onChange={setSources} />
          <NativeSelect
            label="Who proposes answers"
            data={PROPOSERS}
            value={proposer}
            onChange={({ target }) => setProposer(target.value as typeof proposer)}
          />
        </SimpleGrid>
      ) : (
        sources.length > 0 && <Text c="dimmed">Limited to {counted(sources.length, 'source')}.</Text>
      )}
      <Failure error={error} />
      {!place.get('answer') &&
        (at.graph === 'sample' ? (
          <Group gap="xs">
            <Text c="dimmed">Try</Text>
            {SAMPLE_QUESTIONS.map((question) => (
              <Button
                key={question}
                size="xs"
                variant="default"
                radius="xl"
                fw={400}
                onClick={() => (setText(question), mutate(question))}
              >
                {question}
              </Button>
            ))}
          </Group>
        ) : (
          <Text c="dimmed">
            Ask in English, and name at least one entity of the graph. If the graph does not say, the question is
            refused.
          </Text>
        ))}
    </Form>
  );
}
