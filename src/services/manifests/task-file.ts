import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { Exit, Problem } from '../../lib/errors.ts';
import { SourceFile } from '../../lib/files/source-file.ts';
import { yamlFile } from '../../lib/files/yaml-file.ts';
import { RoutineName } from './schedule.ts';

const MAX_BYTES = 60_000;

const Text = z.string().optional();
/** Other keys belong to another runner. None of them can choose a profile or a budget. */
const TaskFile = z.looseObject({
  agent: RoutineName.optional(),
  title: Text,
  description: Text,
  prompt: Text,
  task: Text,
  target_repo: Text,
});

export async function readTaskFile(
  path: string,
): Promise<{ name?: string; task?: string; folder?: string }> {
  // JSON is valid YAML, and the YAML parser reports line numbers.
  const file = await SourceFile.read(path, MAX_BYTES, yamlFile);
  if (!file) throw new Problem(`${path} does not exist.`, Exit.invalidFile);
  const {
    agent: name,
    title,
    description,
    prompt,
    task: words,
    target_repo: target,
  } = file.need(TaskFile);
  const task = [title, description, prompt, words].filter(Boolean).join('\n\n') || undefined;
  if (!task && !name)
    throw new Problem(
      `${path} has no task. Give it a "description", or an "agent".`,
      Exit.invalidFile,
    );
  return { name, task, folder: target && resolve(dirname(path), target) };
}
