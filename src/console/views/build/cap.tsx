import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';

/** A number of tokens, or null for no cap. */
export const CapInput = ({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number | null;
  onChange(cap: number | null): void;
}): ReactNode => (
  <TextInput
    type="number"
    min={1}
    label={label}
    placeholder="No cap"
    value={value ?? ''}
    onChange={({ target }) => onChange(target.value ? target.valueAsNumber : null)}
  />
);
