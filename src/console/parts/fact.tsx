import { Anchor, Badge, Group, Stack, Text } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { TRIPLE_COPY } from '../../client/fragments.js';
import type { FragmentOf } from '../../client/graphql.js';
import type { FACT } from '../remote/fragments.js';
import { useGraph } from '../shell/graph.js';
import { usePlace } from '../shell/place.js';
import { Quotes } from './quote.js';

export type Triple = FragmentOf<typeof FACT>;

export interface Term {
  label: string;
  /** A literal has none. */
  iri?: string;
}

/** Makes the link to an entity. One at the head follows the head. */
export function useEntityLink(): (iri: string, version: number) => string {
  const [place, { head }] = [usePlace(), useGraph()];
  return (entity, version) =>
    place.at('explore', {
      entity,
      version: version === head ? null : version,
      search: place.view === 'explore' ? place.get('search') : null,
    });
}

export function TermLink({ term: { iri, label }, version }: { term: Term; version: number }): ReactNode {
  const linkTo = useEntityLink();
  return iri ? (
    <Anchor component={Link} href={linkTo(iri, version)} fw={600}>
      <bdi>{label}</bdi>
    </Anchor>
  ) : (
    <Strong>{label}</Strong>
  );
}

const Strong = ({ children }: { children: string }): ReactNode => (
  <Text component="bdi" inherit fw={600}>
    {children}
  </Text>
);

const Predicate = ({ children }: { children: string }): ReactNode => (
  <Text span inherit c="dimmed" mx={4}>
    {' '}
    {children}{' '}
  </Text>
);

const Violations = ({ of }: { of: { message: string }[] }): ReactNode =>
  of.map(({ message }, at) => (
    <Group key={at} gap={6} c="yellow" wrap="nowrap">
      <TriangleAlert size={14} role="img" aria-label="Violation" />
      <Text size="xs">{message}</Text>
    </Group>
  ));

interface FactProps {
  triple: Triple;
  /** Shows a sentence of prose with the text around it. */
  inContext?: boolean;
  actions?: ReactNode;
}

/** A triple with its qualifiers, the rules that it breaks, and its sentences. */
export function Fact({ triple, inContext, actions }: FactProps): ReactNode {
  const { subject, predicate, object, qualifiers, violations, evidence, version } = triple;
  return (
    <Stack gap={6}>
      <Group justify="space-between" align="start" wrap="nowrap">
        <Group gap="xs" style={{ rowGap: 4 }} miw={0}>
          <Text miw={0}>
            <TermLink term={subject} version={version} />
            <Predicate>{predicate.label}</Predicate>
            <TermLink term={object} version={version} />
          </Text>
          {qualifiers.map((qualifier, at) => (
            <Badge key={at} color="gray" fw={400}>
              {qualifier.predicate.label}: <TermLink term={qualifier.object} version={version} />
            </Badge>
          ))}
        </Group>
        {actions}
      </Group>
      <Violations of={[...violations, ...qualifiers.flatMap((qualifier) => qualifier.violations)]} />
      <Quotes evidence={evidence} inContext={inContext} />
    </Stack>
  );
}

/** A triple in words alone, as it was or would be. */
export const Copy = ({ triple, sign }: { triple: FragmentOf<typeof TRIPLE_COPY>; sign?: '+' | '−' }): ReactNode => (
  <Text>
    {sign && (
      <Text span inherit fw={700} c={sign === '+' ? 'teal' : 'red'}>
        {sign}{' '}
      </Text>
    )}
    <Strong>{triple.subject}</Strong>
    <Predicate>{triple.predicate}</Predicate>
    <Strong>{triple.object}</Strong>
    {triple.qualifiers.map(({ predicate, object }) => ` (${predicate}: ${object})`)}
  </Text>
);

export const sayFact = ({ subject, predicate, object }: Pick<Triple, 'subject' | 'predicate' | 'object'>): string =>
  `${subject.label} · ${predicate.label} · ${object.label}`;
