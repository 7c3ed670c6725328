import { defineConfig } from 'vitest/config';

// The timeouts only end a test that hangs. No test asserts how long something takes.
const patience = {
  testTimeout: 240_000,
  hookTimeout: 240_000,
  expect: { poll: { timeout: 60_000, interval: 50 } },
};

/** The end-to-end files that neither play nor record sound in real time, and so can share the cores. */
const SILENT = [
  'e2e/{cli,dbus,doctor,full-disk,proxy,remote-speech,without-daemon,*-commands}.test.ts',
  'e2e/{computer-*,private-desktop}.test.ts',
  'e2e/tools/*.test.ts',
];

// The groups run one after the other. Each file has a desktop of its own, if it needs one.
const sideBySide = (groupOrder, maxWorkers) => ({ maxWorkers, sequence: { groupOrder } });
const alone = (groupOrder) => ({ fileParallelism: false, sequence: { groupOrder } });

const project = (name, include, options) => ({ test: { name, include, ...patience, ...options } });

export default defineConfig({
  test: {
    projects: [
      project('harness', ['vendor/agent-harness/test/*.test.ts'], sideBySide(1, 3)),
      project('unit', ['test/**/*.test.ts'], {
        ...sideBySide(1, 3),
        // Loading the daemon's sources anew for each file would take longer than most files do.
        isolate: false,
        provide: { hasModels: false },
      }),
      project('integration', ['integration/**/*.test.ts'], sideBySide(2, 2)),
      project('e2e', SILENT, sideBySide(2, 2)),
      // A busy machine drops sound, so every other end-to-end file runs alone.
      project('sound', ['e2e/**/*.test.ts'], { exclude: SILENT, ...alone(3) }),
      project('slow', ['slow/**/*.test.ts'], alone(4)),
      project('soak', ['soak/*.test.ts'], {
        ...alone(5),
        ...(process.env.SOAK && { testTimeout: 0, disableConsoleIntercept: true }),
      }),
    ],
  },
});
