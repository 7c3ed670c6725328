import { defineConfig } from 'vitest/config';

// The timeouts only end a test that hangs. No test asserts how long something takes.
const patience = {
  testTimeout: 240_000,
  hookTimeout: 240_000,
  expect: { poll: { timeout: 60_000, interval: 50 } },
};

const SCREEN = 'e2e/{computer-*,main-window,private-desktop}.test.ts';

const project = (name, include, options) => ({ test: { name, include, ...patience, ...options } });

// Each end-to-end file has a desktop of its own, so scripts/test can run two of these projects side by side.
export default defineConfig({
  test: {
    projects: [
      'vendor/agent-harness',
      project('unit', ['test/**/*.test.ts'], { maxWorkers: 2, sequence: { groupOrder: 1 } }),
      project('integration', ['integration/*.test.ts'], {
        fileParallelism: false,
        sequence: { groupOrder: 5 },
      }),
      project('slow', ['slow/*.test.ts'], { fileParallelism: false, sequence: { groupOrder: 6 } }),
      project('screen', [SCREEN], { fileParallelism: false, sequence: { groupOrder: 2 } }),
      project('soak', ['soak/*.test.ts'], {
        fileParallelism: false,
        sequence: { groupOrder: 4 },
        ...(process.env.SOAK && { testTimeout: 0, disableConsoleIntercept: true }),
      }),
      project('e2e', ['e2e/*.test.ts'], {
        exclude: [SCREEN],
        fileParallelism: false,
        sequence: { groupOrder: 3 },
      }),
    ],
  },
});
