import { defineConfig } from 'vitest/config';

// The timeouts only end a test that hangs. No test asserts how long something takes.
const patience = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 60_000, interval: 50 } },
};

export default defineConfig({
  test: {
    projects: [
      'vendor/agent-harness',
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          ...patience,
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
        },
      },
      {
        test: {
          name: 'e2e',
          include: ['e2e/**/*.test.ts'],
          ...patience,
          // Sound plays in real time, so these get the machine to themselves.
          fileParallelism: false,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
