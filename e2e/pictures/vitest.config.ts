import { defineConfig } from 'vitest/config';

// This rewrites docs/pictures, so it is no part of the test run.
export default defineConfig({
  test: {
    dir: import.meta.dirname,
    include: ['readme.ts'],
    testTimeout: 240_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
  },
});
