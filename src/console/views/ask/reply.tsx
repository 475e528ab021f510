import { Button, Card, Group, Stack, Text, Textarea, TextInput, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Fragment, useState, type CSSProperties, type ReactNode } from 'react';
import { CLAIM } from '../../../client/fragments.js';
import { graphql, type ResultOf } from '../../../client/graphql.js';
import { request } from '../../remote/request.js';
import { Form } from '../../parts/form.js';
import { Empty, Failure } from '../../parts/states.js';
import { useVersion } from '../../shell/graph.js';
import { Evidence } from './evidence.js';
import { PATH } from './operations.js';
import { SourceLimit } from './source-limit.js';
import { Status, STATUSES } from './status.js';

const VERIFY = graphql(
  `
    query VerifyText($input: VerifyTextInput!) {
      verifyText(input: $input) {
        claims {
          ...Claim
          paths {
            ...Path
          }
        }
      }
    }
  `,
  [CLAIM, PATH],
);

type Claim = ResultOf<typeof VERIFY>['verifyText']['claims'][number];

export function Reply(): ReactNode {
  const { at } = useVersion('published');
  const [text, setText] = useState('');
  const [question, setQuestion] = useState('');
  const [sources, setSources] = useState<string[]>([]);
  const { mutate, data, variables, error, isPending, submittedAt } = useMutation({
    mutationFn: (input: typeof at & { text: string; question: string | null }) =>
      request(VERIFY, { input: { ...input, sources: sources.length > 0 ? sources : null } }),
  });
  return (
    <Stack gap="lg" maw={900}>
      <Form onSubmit={() => mutate({ ...at, text, question: question.trim() || null })}>
        <Textarea
          label="Reply"
          description="Paste what a chatbot or a person said. Each claim is checked against the graph."
          rows={5}
          resize="vertical"
          value={text}
          onChange={({ target }) => setText(target.value)}
          required
        />
        <Group align="end" gap="xs">
          <TextInput
            label="The question that it answers"
            placeholder="Optional"
            value={question}
            onChange={({ target }) => setQuestion(target.value)}
            flex={1}
          />
          <SourceLimit value={sources} onChange={setSources} />
          <Button type="submit" loading={isPending}>
            Check
          </Button>
        </Group>
        <Failure error={error} />
      </Form>
      {data && variables.version === at.version && (
        <Claims key={submittedAt} text={variables.text} claims={data.verifyText.claims} />
      )}
    </Stack>
  );
}

function Claims({ text, claims: given }: { text: string; claims: Claim[] }): ReactNode {
  const claims = given.toSorted((a, b) => a.start - b.start);
  const [open, setOpen] = useState(
    Math.max(
      0,
      claims.findIndex(({ status }) => status === 'CONTRADICTED'),
    ),
  );
  if (claims.length === 0)
    return <Empty title="No claim was found">The text states nothing that could be checked.</Empty>;
  const tally = [...new Set(claims.map(({ status }) => status))].map(
    (one) => `${claims.filter(({ status }) => status === one).length} ${STATUSES[one].label.toLowerCase()}`,
  );
  return (
    <Stack component="section" aria-label="Claims">
      <Card>
        <Title order={2} size="h3" mb="xs">
          <span role="status">{tally.join(', ')}</span>
        </Title>
        <Text className="document" size="md">
          {claims.map(({ start, end, status }, at) => {
            const { color, Icon, label } = STATUSES[status];
            const style = {
              '--tint': `var(--mantine-color-${color}-light)`,
              '--ink': `var(--mantine-color-${color}-text)`,
            } as CSSProperties;
            return (
              <Fragment key={start}>
                {text.slice(claims[at - 1]?.end ?? 0, start)}
                <a className="claim" style={style} href={`#claim-${at}`} onClick={() => setOpen(at)}>
                  {text.slice(start, end)}
                  <span style={{ whiteSpace: 'nowrap' }}>
                    &nbsp;
                    <Icon size={13} color="var(--ink)" role="img" aria-label={label} />
                  </span>
                </a>
              </Fragment>
            );
          })}
          {text.slice(claims.at(-1)!.end)}
        </Text>
      </Card>
      {claims.map(({ text, status, reason, paths }, at) => (
        <Card key={at} id={`claim-${at}`} component="article" aria-label={text} py="md">
          <Stack gap="sm">
            <Group gap="sm">
              <Status of={status} />
              <Text fw={500} flex={1}>
                {text}
              </Text>
              {paths.length > 0 && (
                <Button
                  size="compact-sm"
                  fz="xs"
                  variant="subtle"
                  aria-expanded={at === open}
                  onClick={() => setOpen(at === open ? -1 : at)}
                >
                  Evidence
                </Button>
              )}
            </Group>
            {reason && <Text c="dimmed">{reason}</Text>}
            {at === open && <Evidence label="What the graph says" paths={paths} />}
          </Stack>
        </Card>
      ))}
    </Stack>
  );
}
