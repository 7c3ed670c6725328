import { stat } from 'node:fs/promises';
import { z } from 'zod';
import {
  defineTool,
  fingerprintOf,
  isPlain,
  runTree,
  type Action,
  type Finished,
  type Skill,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { outputOf, shorten } from './output.ts';
import { canSandbox, runSandboxed, type Running } from './sandbox.ts';

const MAX_SECONDS = 600;
/** The turn waits this long for a command that has no time limit. */
const WAIT_MS = 60_000;

const Input = z.object({
  command: z.string().trim().min(1).max(10_000),
  folder: z.string().optional().describe('Where to run it. The home folder if left out'),
  timeout_seconds: z
    .number()
    .positive()
    .max(MAX_SECONDS)
    .optional()
    .describe('Stops it after this long. If left out, it becomes a background job after a minute'),
  background: z.boolean().optional().describe('Makes it a job at once, as for a server'),
});

const runReadonly = (context: SkillContext): SkillTool =>
  defineTool({
    name: 'run_readonly',
    capability: 'shell',
    description:
      'Run a shell command that only looks, such as du, grep or git log. It needs no consent, since it sees the system, the home folder and `folder` read-only, with no network and no other process.',
    input: Input,
    permission: 'read_only',
    echoes: true,
    timeoutMs: (MAX_SECONDS + 30) * 1000,
    needs: 'bubblewrap',
    offered: canSandbox(context),
    async prepare(input) {
      const { command, folder: given } = input;
      const folder = await folderOf(given, context);
      return {
        summary: `Run read-only: ${shorten(command)}`,
        detail: command,
        effects: [{ kind: 'read', path: folder }],
        run: runner(input, folder, context, (running) =>
          runSandboxed([shellOf(context), '-c', command], running, context),
        ),
      };
    },
  });

const runCommand = (context: SkillContext): SkillTool =>
  defineTool({
    name: 'run_command',
    capability: 'shell',
    description:
      'Run a shell command as the user, who is asked first. Use it only where no other tool will do. It has no terminal, so it can take no password.',
    input: Input,
    permission: 'destructive',
    timeoutMs: (MAX_SECONDS + 30) * 1000,
    async prepare(input) {
      const { command, folder: given } = input;
      const {
        paths,
        floor,
        desktop: {
          programs: { env },
        },
      } = context;
      const folder = await folderOf(given, context);
      const known = isPlain(command)
        ? await fingerprintOf(command, { folder, home: await paths.resolve('~'), env })
        : undefined;
      const argv = floor.confine('a command', [shellOf(context), '-c', command], env);
      const offline = floor.isSet ? ', with no network' : '';
      return {
        summary: `Run in ${paths.show(folder)}${offline}${input.background ? ', in the background' : ''}: ${shorten(command)}`,
        detail: command,
        effects: [{ kind: 'command', ...known }],
        run: runner(input, folder, context, (running) => runTree({ argv, env, ...running })),
      };
    },
  });

function runner(
  { command, timeout_seconds: seconds, background }: z.infer<typeof Input>,
  folder: string,
  { jobs }: SkillContext,
  start: (running: Running) => Promise<Finished>,
): Action['run'] {
  const timeoutMs = seconds && seconds * 1000;
  return (run) =>
    jobs().runCommand(
      {
        task: `Run ${shorten(command)}`,
        waitMs: background ? 0 : timeoutMs ? Infinity : WAIT_MS,
        work: async (running) => outputOf(command, await start({ ...running, folder, timeoutMs })),
      },
      run,
    );
}

async function folderOf(given: string | undefined, { paths }: SkillContext): Promise<string> {
  const folder = await paths.find(given ?? '~');
  if (!(await stat(folder)).isDirectory()) throw new Error(`${folder} is not a folder.`);
  return folder;
}

function shellOf({ desktop }: SkillContext): string {
  return desktop.programs.find('/bin/bash') ?? '/bin/sh';
}

const commands: Skill = (context) => [runReadonly(context), runCommand(context)];

export default commands;
