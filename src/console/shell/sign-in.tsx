import { Alert, Button, Card, Center, Code, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ApiError } from '../remote/connection.js';
import { signIn } from '../remote/request.js';
import { Form } from '../parts/form.js';
import { Brand } from './brand.js';

export function SignIn({ notice }: { notice?: string }): ReactNode {
  const [key, setKey] = useState('');
  const { mutate, error, isPending } = useMutation({ mutationFn: () => signIn(key.trim()), gcTime: 0 });
  // The server's own words are about headers.
  const isUnknown = error instanceof ApiError && error.message.includes('missing or wrong');
  return (
    <Center component="main" mih="100dvh" p="md">
      <title>Sign in · Vouchgraph</title>
      <Stack w={400} gap="lg">
        <Brand />
        <Card padding="xl">
          <Form onSubmit={mutate}>
            <Title order={1}>Sign in</Title>
            {notice && <Alert color="yellow">{notice}</Alert>}
            <PasswordInput
              label="Key"
              description="An API key, a token or the admin key. The browser does not keep it."
              value={key}
              onChange={(event) => setKey(event.target.value)}
              error={
                isUnknown ? 'This server does not know that key. Check it, or ask an admin for one.' : error?.message
              }
              autoComplete="current-password"
              autoFocus
              required
            />
            <Button type="submit" loading={isPending}>
              Sign in
            </Button>
          </Form>
        </Card>
        <Text c="dimmed">
          Is this your server? The admin key is in <Code>VOUCHGRAPH_ADMIN_KEY</Code>, or else in the file{' '}
          <Code>.vouchgraph/admin-key</Code>.
        </Text>
      </Stack>
    </Center>
  );
}
