import { Button, NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { Search, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { usePlace } from '../shell/place.js';

/** Writes to a parameter of the URL once the typing pauses. */
export function SearchBox({ label, name = 'search' }: { label: string; name?: string }): ReactNode {
  const place = usePlace();
  const [typed, setTyped] = useState<string>();
  const commit = useDebouncedCallback((text: string) => {
    place.go(place.here({ [name]: text }), { replace: true });
    setTyped(undefined);
  }, 200);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={15} />}
      value={typed ?? place.get(name) ?? ''}
      onChange={({ target }) => (setTyped(target.value), commit(target.value))}
    />
  );
}

export function Filter({
  label,
  name,
  choices,
}: {
  label: string;
  name: string;
  choices: { value: string; label: string }[];
}): ReactNode {
  const place = usePlace();
  return (
    <NativeSelect
      aria-label={label}
      data={choices}
      value={place.get(name) ?? ''}
      onChange={({ target }) => place.go(place.here({ [name]: target.value }))}
    />
  );
}

/** The filters that a link has set, each with a way to lift it. */
export function Narrowed({ by }: { by: string[] }): ReactNode {
  const place = usePlace();
  return by
    .filter((name) => place.get(name))
    .map((name) => (
      <Button
        key={name}
        component={Link}
        href={place.here({ [name]: null })}
        variant="light"
        size="xs"
        rightSection={<X size={14} role="img" aria-label="Lift this filter" />}
        maw="100%"
      >
        {name}: {place.get(name)}
      </Button>
    ));
}
