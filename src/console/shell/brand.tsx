import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import logo from '../logo.svg';

export const Brand = (): ReactNode => (
  <Group gap="xs">
    <img src={logo} alt="" width={26} height={26} />
    <Text size="md" fw={650}>
      Vouchgraph
    </Text>
  </Group>
);
