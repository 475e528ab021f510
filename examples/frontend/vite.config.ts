import { defineConfig, loadEnv } from 'vite';

export default defineConfig(({ mode, command }) => {
  // Only names that begin with VITE_ reach the bundle, so the key stays in this process.
  const { GATEWAY_URL, VOUCHGRAPH_KEY } = loadEnv(mode, '.', '');
  if (command === 'serve' && !VOUCHGRAPH_KEY) {
    console.error('There is no key. Put VOUCHGRAPH_KEY=… in .env.local, with a key that has the role READER.');
    process.exit(1);
  }
  const gateway = {
    target: GATEWAY_URL || 'http://127.0.0.1:4100/graphql',
    ignorePath: true,
    headers: { authorization: `Bearer ${VOUCHGRAPH_KEY}` },
  };
  return { server: { host: '127.0.0.1', proxy: { '/graphql': gateway } } };
});
