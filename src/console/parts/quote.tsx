import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { FragmentOf } from '../../client/graphql.js';
import type { QUOTE } from '../remote/fragments.js';
import { useGraph } from '../shell/graph.js';
import { usePlace } from '../shell/place.js';
import { useExcerpt } from './document.js';
import { counted } from './words.js';

type Quoted = FragmentOf<typeof QUOTE>;

/** Around a table's sentence there are only other rows. */
const PROSE = /plain|markdown|html|pdf|wordprocessing|presentation/;
const AROUND = 140;

export function Quote({
  quote: { text, start, end, page, source },
  inContext,
}: {
  quote: Quoted;
  inContext?: boolean;
}): ReactNode {
  const [{ isEditor }, place] = [useGraph(), usePlace()];
  const hasContext = inContext && isEditor && start !== null && PROSE.test(source.mediaType);
  const { parts } = useExcerpt(hasContext ? source.id : undefined, start ?? 0, end ?? 0, AROUND, AROUND);
  const where = `${source.name}${page ? `, page ${page}` : ''}`;
  return (
    <blockquote className="quote">
      <Text c="dimmed" span mr="xs">
        {parts?.hasEarlier ? `… ${parts.before.replace(/^\S*/, '')}` : parts?.before}
        {inContext ? <mark>{text}</mark> : text}
        {parts?.hasLater ? `${parts.after.replace(/\S*$/, '')} …` : parts?.after}{' '}
      </Text>
      <Text span size="xs" c="dimmed" display="inline-block">
        {isEditor ? (
          <Anchor component={Link} href={place.here({ document: source.id, start, end })} underline="always" c="dimmed">
            {where}
          </Anchor>
        ) : (
          where
        )}
      </Text>
    </blockquote>
  );
}

export function Quotes({
  evidence: { nodes, totalCount },
  inContext,
}: {
  evidence: { nodes: Quoted[]; totalCount: number };
  inContext?: boolean;
}): ReactNode {
  return (
    <>
      {nodes.map((quote, at) => (
        <Quote key={at} quote={quote} inContext={inContext} />
      ))}
      {totalCount > nodes.length && (
        <Text size="xs" c="dimmed">
          And {counted(totalCount - nodes.length, 'more quote')}.
        </Text>
      )}
    </>
  );
}
