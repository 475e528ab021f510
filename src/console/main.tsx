import '@mantine/core/styles.layer.css';
import '@mantine/notifications/styles.layer.css';
import './console.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { setNonce } from 'get-nonce';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { queryClient } from './remote/cache.js';
import { BASE } from './remote/connection.js';
import { App } from './shell/app.js';
import { colours, theme } from './theme.js';

const nonce = document.querySelector<HTMLMetaElement>('meta[name=style-nonce]')!.content;
setNonce(nonce);

createRoot(document.getElementById('root')!).render(
  <MantineProvider theme={theme} cssVariablesResolver={colours} defaultColorScheme="auto" getStyleNonce={() => nonce}>
    <QueryClientProvider client={queryClient}>
      <Router base={BASE.pathname.slice(0, -1)}>
        <App />
      </Router>
      <Notifications />
    </QueryClientProvider>
  </MantineProvider>,
);
