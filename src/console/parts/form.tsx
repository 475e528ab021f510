import { Button, Group, Modal, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { complain } from '../remote/hooks.js';
import { Failure } from './states.js';

export const Form = ({ onSubmit, children }: { onSubmit(): void; children: ReactNode }): ReactNode => (
  <form onSubmit={(event) => (event.preventDefault(), onSubmit())}>
    <Stack>{children}</Stack>
  </form>
);

export interface DialogProps {
  title: string;
  /** On the button that does it. */
  verb: string;
  isGrave?: boolean;
  onClose(): void;
  children?: ReactNode;
}

/** A form over the page. It closes once `act` has succeeded, and otherwise says why not. */
export function Dialog({
  title,
  verb,
  isGrave,
  act,
  aside,
  onClose,
  children,
}: DialogProps & { act(form: FormData): Promise<unknown>; aside?: ReactNode }): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const { mutate, error, isPending } = useMutation({
    mutationFn: act,
    onSuccess: () => form.current && onClose(),
    // It may have been closed while it worked.
    onError: (failure) => form.current || complain(failure),
  });
  // The library gives the focus back only to a dialog that stays mounted.
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus({ preventScroll: true }), [opener]);
  return (
    <Modal
      opened
      onClose={onClose}
      title={title}
      size="lg"
      padding="lg"
      closeOnClickOutside={false}
      styles={{ title: { fontWeight: 600 } }}
    >
      <form
        ref={form}
        onSubmit={(event) => (
          event.preventDefault(),
          event.stopPropagation(),
          mutate(new FormData(event.currentTarget))
        )}
      >
        <Stack>
          {children}
          <Failure error={error} />
          <Group gap="xs" justify="end">
            {aside}
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" color={isGrave ? 'red.9' : undefined} loading={isPending}>
              {verb}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

/** A small button, and the dialog that it opens. */
export function Opener({
  label,
  variant = 'default',
  children,
}: {
  label: string;
  variant?: string;
  children(close: () => void): ReactNode;
}): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button size="compact-sm" fz="xs" variant={variant} onClick={() => setIsOpen(true)} flex="none">
        {label}
      </Button>
      {isOpen && children(() => setIsOpen(false))}
    </>
  );
}
