import { defineConfig } from 'vitest/config';

// The timeouts only end a test that hangs. No test asserts how long something takes.
const patience = {
  testTimeout: 240_000,
  hookTimeout: 240_000,
  expect: { poll: { timeout: 60_000, interval: 50 } },
};

/** The end-to-end files that need no window. */
const COMMAND = [
  'e2e/{cli,dbus,doctor,full-disk,lasting,lazy-parts,proxy,remote-speech,without-daemon,*-commands}.test.ts',
  'e2e/tools/!(computer|desktop|editing|music).test.ts',
];
/** Those that have windows, but neither play nor record sound. */
const SCREEN = [
  'e2e/{agenda,attachments,checklist,computer-*,long-dialogs,overlapping-turns,private-desktop,shell}.test.ts',
  'e2e/tools/{computer,desktop,editing,music}.test.ts',
  'e2e/windows/*.test.ts',
];
/** Those that run a language model on every core, and so run last. */
const HEAVY = ['e2e/{packaged,spoken-turn}.test.ts'];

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
        // The built skills are plain JavaScript already, and transforming them takes seconds.
        server: { deps: { external: [/\/dist\//] } },
        provide: { hasModels: false },
      }),
      project('command', COMMAND, sideBySide(2, 2)),
      project('integration', ['integration/**/*.test.ts'], sideBySide(2, 2)),
      project('screen', SCREEN, sideBySide(2, 2)),
      // A busy machine drops sound, so an end-to-end file that no list has runs alone.
      project('sound', ['e2e/**/*.test.ts'], {
        exclude: [...COMMAND, ...SCREEN, ...HEAVY],
        ...alone(3),
      }),
      project('heavy', HEAVY, alone(4)),
      project('slow', ['slow/**/*.test.ts'], alone(5)),
      // These run only inside Debian 13, where scripts/test starts them.
      project('desktops', ['desktops/*.test.ts'], { ...alone(5), testTimeout: 600_000 }),
      project('soak', ['soak/*.test.ts'], {
        ...alone(6),
        ...(process.env.SOAK && { testTimeout: 0, disableConsoleIntercept: true }),
      }),
    ],
  },
});
