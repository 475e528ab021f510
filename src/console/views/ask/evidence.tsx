import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FragmentOf } from '../../../client/graphql.js';
import { FactDrawing, type Link } from '../../parts/fact-drawing.js';
import { Fact, type Term } from '../../parts/fact.js';
import type { Dot } from '../../parts/layout.js';
import type { PATH } from './operations.js';

interface EvidenceProps {
  label: string;
  paths: FragmentOf<typeof PATH>[];
  toneOf?(term: Term): Dot['tone'];
}

/** Paths as one drawing, and then each of their facts with its sentence. */
export function Evidence({ label, paths, toneOf }: EvidenceProps): ReactNode {
  const steps = paths
    .flatMap((path) => path.steps)
    .flatMap(({ triple, qualifier }) => (triple ? [{ triple, qualifier }] : []));
  if (steps.length === 0) return null;
  const links = steps.flatMap(({ triple, qualifier }): Link[] =>
    qualifier ? [triple, { ...qualifier, subject: triple.object, isQualifier: true }] : [triple],
  );
  const triples = [...new Map(steps.map(({ triple }) => [triple.id, triple])).values()];
  return (
    <Stack>
      <FactDrawing
        label={label}
        links={links}
        leastZoom={0.6}
        version={triples[0].version}
        lookOf={(term) => ({ tone: toneOf?.(term) })}
      />
      <div className="rows">
        {triples.map((triple) => (
          <Fact key={triple.id} triple={triple} inContext />
        ))}
      </div>
    </Stack>
  );
}
