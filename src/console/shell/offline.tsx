import { Affix, Alert, Loader } from '@mantine/core';
import type { ReactNode } from 'react';
import { useIsOnline } from '../remote/connection.js';

export const Offline = (): ReactNode =>
  !useIsOnline() && (
    <Affix position={{ top: 12, right: 12 }} zIndex={1000}>
      <Alert color="yellow" icon={<Loader size="xs" color="yellow" />} py="xs">
        The server does not answer. This page will catch up when it is back.
      </Alert>
    </Affix>
  );
