import { stat } from 'node:fs/promises';
import { z } from 'zod';
import {
  defineTool,
  fingerprintOf,
  isPlain,
  runTree,
  type Skill,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { outputOf, shorten } from './output.ts';
import { canSandbox, runSandboxed } from './sandbox.ts';

const MAX_SECONDS = 600;

const Input = z.object({
  command: z.string().trim().min(1).max(10_000),
  folder: z.string().optional().describe('Where to run it. The home folder if left out'),
  timeout_seconds: z.number().positive().max(MAX_SECONDS).default(60),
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
    async prepare({ command, folder: given, timeout_seconds: seconds }) {
      const folder = await folderOf(given, context);
      return {
        summary: `Run read-only: ${shorten(command)}`,
        detail: command,
        effects: [{ kind: 'read', path: folder }],
        run: async ({ signal }) =>
          outputOf(
            command,
            await runSandboxed(
              [shellOf(context), '-c', command],
              { folder, timeoutMs: seconds * 1000, signal },
              context,
            ),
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
    async prepare({ command, folder: given, timeout_seconds: seconds }) {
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
        summary: `Run in ${paths.show(folder)}${offline}: ${shorten(command)}`,
        detail: command,
        effects: [{ kind: 'command', ...known }],
        run: async ({ signal }) =>
          outputOf(
            command,
            await runTree({
              argv,
              env,
              folder,
              timeoutMs: seconds * 1000,
              signal,
            }),
          ),
      };
    },
  });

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
