import { Alert, Button, Group, Skeleton, Stack, Text, ThemeIcon } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, Inbox, type LucideIcon } from 'lucide-react';
import { Component, Suspense, type ReactNode } from 'react';

export const Loading = (): ReactNode => (
  <Stack gap="sm" role="status" aria-label="Loading" aria-busy>
    {[45, 90, 70].map((width) => (
      <Skeleton key={width} h={16} w={`${width}%`} />
    ))}
  </Stack>
);

export const Failure = ({ error, retry }: { error?: Error | null; retry?: () => unknown }): ReactNode =>
  error && (
    <Alert color="red" icon={<CircleAlert size={18} />}>
      <Group justify="space-between">
        <Text flex={1} className="document">
          {error.message}
        </Text>
        {retry && (
          <Button size="xs" variant="default" onClick={() => void retry()}>
            Try again
          </Button>
        )}
      </Group>
    </Alert>
  );

interface EmptyProps {
  title: string;
  Icon?: LucideIcon;
  action?: ReactNode;
  children?: ReactNode;
}

export const Empty = ({ title, Icon = Inbox, action, children }: EmptyProps): ReactNode => (
  <Stack align="center" ta="center" gap={6} py="xl">
    <ThemeIcon variant="light" color="gray" size={40} radius="xl" mb={4}>
      <Icon size={20} />
    </ThemeIcon>
    <Text fw={600} size="md">
      {title}
    </Text>
    {children && (
      <Text c="dimmed" maw={460} mb={4}>
        {children}
      </Text>
    )}
    {action}
  </Stack>
);

/** The loading and the error state of a read. */
export function Loaded<Data>({
  read,
  children,
}: {
  read: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  return (
    <>
      <Failure error={read.error} retry={read.refetch} />
      {read.data === undefined ? !read.error && <Loading /> : children(read.data)}
    </>
  );
}

/** Around what is loaded on demand. A newer release has other files, so the cure for a fault is to load the page again. */
export class Deferred extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError = (): object => ({ hasFailed: true });

  override render(): ReactNode {
    if (!this.state.hasFailed) return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
    return (
      <Failure error={new Error('This part of the console could not be shown.')} retry={() => location.reload()} />
    );
  }
}
