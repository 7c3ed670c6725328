import {
  isWithin,
  offload,
  runTree,
  tryBubblewrap,
  type Finished,
  type SkillContext,
} from '../../src/skills/api.ts';
import type { findHidden } from './hidden.job.ts';
import { noSockets } from './seccomp.ts';

/** These folders hold what packages install, and the package managers' records. */
const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/sys',
  '/nix',
  '/snap',
  ...['dpkg', 'apt', 'rpm', 'pacman', 'flatpak'].map((name) => `/var/lib/${name}`),
];
const SEARCHED = ['/etc', '/var/log'];
const NOT_A_WORKPLACE = /^\/((proc|sys|dev)(\/|$)|(run|run\/user.*)?$)/;
const SCRATCH_BYTES = 100_000_000;

export function canSandbox({ desktop }: SkillContext): boolean {
  return tryBubblewrap(desktop.programs, 'sealed').works && noSockets() !== undefined;
}

export interface Running {
  folder: string;
  timeoutMs: number | undefined;
  signal: AbortSignal;
  onOutput: (latest: string) => void;
  mark: string;
}

/** The sandbox sees only the system and the folders that were searched for secrets. */
export async function runSandboxed(
  argv: string[],
  { folder, timeoutMs, signal, onOutput, mark }: Running,
  { paths, desktop: { programs } }: SkillContext,
): Promise<Finished> {
  const [bwrap, filter] = [tryBubblewrap(programs, 'sealed'), noSockets()];
  if (!bwrap.works) throw new Error(`This needs a sandbox. ${bwrap.cause} ${bwrap.fix}`);
  if (!filter) throw new Error("The sandbox doesn't support this processor, so use run_command.");
  const wanted = [
    ...SEARCHED,
    await paths.resolve('~'),
    await paths.resolve('.'),
    ...(NOT_A_WORKPLACE.test(folder) || SYSTEM.includes(folder) ? [] : [folder]),
  ];
  const roots = [...new Set(wanted)].filter(
    (root, _, all) => !all.some((other) => other !== root && isWithin(root, other)),
  );
  const { secrets } = await paths.rules();
  const hidden = await offload<typeof findHidden>(
    new URL('hidden.job.js', import.meta.url),
    { roots, secrets },
    signal,
  );

  const { PATH, HOME, LANG, TZ, USER } = programs.env;
  const installed = PATH?.match(/(?<=^|:)\/opt\/[^/:]+/g) ?? [];
  const options = [
    ['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL', '--seccomp', '4'],
    ['--proc', '/proc', '--dev', '/dev', '--size', String(SCRATCH_BYTES), '--tmpfs', '/tmp'],
    ...[...SYSTEM, ...installed].map((path) => ['--ro-bind-try', path, path]),
    ...roots.map((path) => ['--ro-bind-try', path, path]),
    ...hidden.folders.map((path) => ['--tmpfs', path, '--remount-ro', path]),
    ...hidden.files.map((path) => ['--ro-bind', '/dev/null', path]),
    ['--remount-ro', '/proc', '--remount-ro', '/dev', '--remount-ro', '/', '--chdir', folder],
  ].flat();
  const finished = await runTree({
    argv: [bwrap.path, '--args', '3', '--', ...argv],
    env: { PATH, HOME, LANG, TZ, USER },
    extraInputs: [Buffer.from(options.map((option) => `${option}\0`).join('')), filter],
    timeoutMs,
    signal,
    onOutput,
    mark,
  });
  if (finished.fault && finished.output.startsWith('bwrap:')) {
    throw new Error(`The sandbox can't start here, so use run_command. ${finished.output.trim()}`);
  }
  return finished;
}
