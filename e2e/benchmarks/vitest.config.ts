import { defineConfig } from 'vitest/config';

// Benchmarks that drive the app as the end-to-end tests do. They print times, so they are no part of the test run.
export default defineConfig({
  test: {
    dir: import.meta.dirname,
    include: ['*.bench.ts'],
    fileParallelism: false,
    disableConsoleIntercept: true,
    testTimeout: 600_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 60_000, interval: 10 } },
  },
});
