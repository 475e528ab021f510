import { lazy, type ReactNode } from 'react';
import { useEntityLink, type Term } from './fact.js';
import type { Arrow, Dot } from './layout.js';
import { Deferred } from './states.js';

const Drawing = lazy(() => import('./drawing.js'));

export interface Link {
  subject: Term;
  predicate: { label: string };
  object: Term;
  isQualifier?: boolean;
}

interface FactDrawingProps {
  label: string;
  links: Link[];
  version: number;
  /** What sets a term apart from the others. */
  lookOf(term: Term): Pick<Dot, 'tone' | 'more'>;
  /** An entity's IRI. */
  centre?: string;
  leastZoom: number;
}

export function FactDrawing({ links, version, lookOf, ...rest }: FactDrawingProps): ReactNode {
  const linkTo = useEntityLink();
  const [dots, arrows] = [new Map<string, Dot>(), new Map<string, Arrow>()];
  function dotOf(term: Term): string {
    const { iri, label } = term;
    const [id, { tone, more }] = [iri ?? `"${label}`, lookOf(term)];
    dots.set(id, { id, label, href: iri && linkTo(iri, version), tone: tone ?? (iri ? undefined : 'literal'), more });
    return id;
  }
  for (const { subject, predicate, object, isQualifier } of links) {
    const arrow = { from: dotOf(subject), to: dotOf(object), label: predicate.label, isDashed: isQualifier };
    arrows.set(JSON.stringify(arrow), arrow);
  }
  return (
    dots.size > 0 && (
      <Deferred>
        <Drawing {...rest} dots={[...dots.values()]} arrows={[...arrows.values()]} />
      </Deferred>
    )
  );
}
