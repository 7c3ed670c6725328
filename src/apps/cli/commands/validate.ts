import { dirname, resolve } from 'node:path';
import { adaptersFor } from '../../../services/manifests/adapters.ts';
import { desktopIn, executorsIn, readDeclared } from '../../../services/manifests/declared.ts';
import { activeMap } from '../../../services/manifests/map-source.ts';
import { isNuminance, manifestIn, readYaml } from '../../../services/manifests/numinance.ts';
import { readSchedule, scheduleIn } from '../../../services/manifests/schedule.ts';
import { Projects } from '../../../services/projects/projects.ts';
import type { Settings } from '../../../settings/schema.ts';
import { loadDeclarations, openSettings } from '../../../skills/declarations.ts';
import { Exit, explain } from '../../../lib/errors.ts';
import { placesOf } from '../../../lib/places.ts';
import { errorsIn, sayFinding, SourceFile, type Finding } from '../../../lib/files/source-file.ts';
import { print, printJson, tell, type Format } from '../output.ts';
import { targetOf } from '../target.ts';

export interface ValidateOptions extends Format {
  target?: string;
  strict?: boolean;
  files?: string[];
}

const places = placesOf(process.env);

export async function validate({
  target,
  strict = false,
  files,
  json,
}: ValidateOptions): Promise<void> {
  const settingsFile = openSettings(places, await loadDeclarations(places));
  const settings = await settingsFile.load().catch(() => settingsFile.current);
  if (files) {
    const checked = await Promise.all(files.map((path) => checkFile(path, settings, strict)));
    const rows = checked.map(({ file, kind, status }) => ({ file, kind, status }));
    conclude(
      checked.flatMap(({ findings }) => findings),
      json,
      { files: rows },
      rows.map(({ file, kind, status }) => `${status} ${file}${kind ? ` (${kind})` : ''}`),
    );
    return;
  }
  const folder = await targetOf(target);
  const schedule = await readSchedule(folder, strict);
  const projects = new Projects(places, settingsFile);
  for (const routine of schedule?.routines ?? [])
    await projects.readableBy(routine).catch((error: unknown) => {
      schedule?.file.report('error', ['agents', routine.name, 'reads'], explain(error));
    });
  const parts = {
    'the schedule': schedule?.findings,
    'the system map': await (await activeMap(folder, places))?.findings(strict),
    'the adapters': (await adaptersFor(folder, places, settings))?.findings,
  };
  const own = target === undefined ? (await readDeclared(places, settings)).findings : [];
  const checked = Object.entries(parts).flatMap(([name, findings]) => (findings ? name : []));
  const findings = [...Object.values(parts).flatMap((found) => found ?? []), ...own];
  const verdict =
    checked.length > 0
      ? `Valid: ${checked.join(', ')}.`
      : `${folder} has no schedule, system map or adapters to check.`;
  conclude(findings, json, { target: folder }, errorsIn(findings).length > 0 ? [] : [verdict]);
}

export function conclude(
  findings: Finding[],
  json: boolean | undefined,
  about: object,
  lines: string[],
): void {
  const errors = errorsIn(findings);
  if (errors.length > 0) process.exitCode = Exit.invalidFile;
  new Set(findings.map(sayFinding)).forEach((line) => {
    tell(line);
  });
  if (json)
    printJson({
      valid: errors.length === 0,
      ...about,
      errors,
      warnings: findings.filter((one) => !errors.includes(one)),
    });
  else lines.forEach(print);
}

async function checkFile(
  path: string,
  settings: Settings,
  strict: boolean,
): Promise<{ file: string; kind: string | null; status: string; findings: Finding[] }> {
  const file = (await readYaml(path)) ?? SourceFile.broken(path, 1, 'it does not exist');
  const statusOf = (otherwise: string): string =>
    errorsIn(file.findings).length > 0 ? 'invalid' : otherwise;
  if (!isNuminance(file) && file.at(['agents']) !== undefined) {
    scheduleIn(file, dirname(dirname(resolve(path))), strict);
    return { file: path, kind: 'schedule', status: statusOf('valid'), findings: file.findings };
  }
  const manifest = manifestIn(file);
  // They are read for their warnings about a provider that isn't installed.
  executorsIn(manifest, settings);
  desktopIn(manifest, places);
  return {
    file: path,
    kind: manifest.kind ?? null,
    status: statusOf(manifest.status),
    findings: file.findings,
  };
}
