import process from 'node:process';

// Tests get a copy of the environment, so ONNX Runtime would not see this if they set it.
process.env.ORT_DISABLE_TELEMETRY = '1';

export default {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  testEnvironment: './test/support/environment.cjs',
  globalSetup: './test/support/set-up.mjs',
  testTimeout: 120_000,
  // One more than the cores of a small machine, since each often waits for its server.
  maxWorkers: 3,
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, useDefineForClassFields: false },
        },
      },
    ],
  },
};
