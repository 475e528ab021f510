import { Badge } from '@mantine/core';
import { Check, CircleHelp, Flag, Minus, X } from 'lucide-react';
import type { ReactNode } from 'react';

/** Of verdicts and of claims. Each has a sign as well as a colour. */
export const STATUSES = {
  SUPPORTED: { label: 'Supported', color: 'teal', Icon: Check },
  FLAGGED: { label: 'Flagged', color: 'red', Icon: Flag },
  CONTRADICTED: { label: 'Contradicted', color: 'red', Icon: X },
  NOT_IN_GRAPH: { label: 'Not in the graph', color: 'yellow', Icon: CircleHelp },
  UNVERIFIABLE: { label: 'Unverifiable', color: 'gray', Icon: Minus },
  UNCHECKED: { label: 'Unchecked', color: 'gray', Icon: Minus },
};

export function Status({ of }: { of: keyof typeof STATUSES }): ReactNode {
  const { label, color, Icon } = STATUSES[of];
  return (
    <Badge color={color} size="lg" px={8} leftSection={<Icon size={13} />}>
      {label}
    </Badge>
  );
}
