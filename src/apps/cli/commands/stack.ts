import { userInfo } from 'node:os';
import { join } from 'node:path';
import { inspect } from '../../daemon/assemble.ts';
import { readSkills } from '../../../services/workspace/skill-files.ts';
import { checkStack } from '../../../services/manifests/stack-check.ts';
import { stackOf } from '../../../services/manifests/stack-export.ts';
import { isOffered } from '../../../skills/registry.ts';
import { attempt, Exit } from '../../../lib/errors.ts';
import { placesOf, tilde } from '../../../lib/places.ts';
import { errorsIn, sayFinding } from '../../../lib/files/source-file.ts';
import { GROUND_RULES } from '../../../services/workspace/prompt.ts';
import { outputFile } from '../output-file.ts';
import { print, printJson, tell, write, type Format } from '../output.ts';

export async function exportStack({ out }: { out?: string }): Promise<void> {
  const places = placesOf(process.env);
  const text = await inspect(
    process.env,
    async ({ toolbox: { registered, extensions }, settings, routines, redact }) => {
      const [added, own, ...sets] = await Promise.all([
        extensions.all(new AbortController().signal),
        extensions.declared(),
        readSkills([join(places.app, 'skills')]),
        readSkills(places.skills),
      ]);
      added.problems.forEach(tell);
      const stack = await stackOf({
        owner: attempt(() => userInfo().username) ?? 'the user',
        rules: GROUND_RULES,
        permissions: settings.current.permissions,
        floor: settings.current.residency_floor,
        tools: [...registered.filter(isOffered), ...added.tools],
        scripts: own.tools,
        skills: sets
          .flatMap(({ skills }) => skills)
          .map((skill) => ({ ...skill, builtIn: sets[0].skills.includes(skill) })),
        servers: own.servers,
        routines: (await routines.list()).routines,
        show: (path) => tilde(path, places.home),
      });
      return redact(stack);
    },
  );
  if (out === undefined) write(text);
  else await (await outputFile(out))(Buffer.from(text));
}

export async function check(path: string, { json }: Format): Promise<void> {
  const report = await checkStack(path);
  const { format, missing, structuralGaps, sideEffects, references, findings, notice } = report;
  findings.map(sayFinding).forEach(tell);
  if (errorsIn(findings).length > 0) process.exitCode = Exit.invalidFile;
  if (json) {
    printJson(report);
    return;
  }
  if (format)
    print(
      `Format: ${format}\nStructural Gaps: ${String(structuralGaps)}${missing.length > 0 ? ` (missing: ${missing.join(', ')})` : ''}`,
    );
  for (const { kind, name } of sideEffects.filter(({ labelled }) => !labelled))
    print(`The ${kind} ${name} has no label, so it counts as destructive.`);
  for (const { ref, status } of references)
    if (status === 'missing' || status === 'outside')
      print(
        `${ref} is ${status === 'missing' ? 'not in' : 'outside'} the bundle, so it is only declared.`,
      );
  print(notice);
}
