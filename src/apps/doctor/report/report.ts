// Writes a report to send with a bug. It is meant to be posted in public.
import { hostname, release, totalmem, userInfo } from 'node:os';
import { basename, join } from 'node:path';
import { stringify } from 'yaml';
import { attempt } from '../../../lib/errors.ts';
import { readStart } from '../../../lib/files/read-start.ts';
import { yamlFile } from '../../../lib/files/yaml-file.ts';
import { secretsInKeyFile, secretsInSettings } from '../../../lib/secrets/configured-secrets.ts';
import { redactor } from '../../../lib/secrets/keys.ts';
import { Mask } from '../../../lib/secrets/mask.ts';
import { withoutKeys } from '../../../lib/secrets/mcp-file.ts';
import { osRelease, releaseField } from '../../../lib/system-packages.ts';
import { formatSize } from '../../../lib/text/text.ts';
import { VERSION } from '../../../lib/version.ts';
import type { Finding } from '../../../protocol/window/doctor.ts';
import { readMcpConfigs } from '../../../settings/mcp-config.ts';
import type { DoctorParts } from '../check.ts';
import { findingsText } from '../results.ts';
import { personalRemover } from './personal.ts';
import { shapeOf } from './settings-shape.ts';

const LOG_LINES = 40;
const MAX_LINE = 1500;
/** The log is rotated at half of this size. */
const MAX_FILE_BYTES = 2_000_000;
/** When it works, this check's finding lists the names of the user's calendars. */
const NAMES_CALENDARS = 'caldav';
const FENCE = '```';

type ReportParts = Pick<DoctorParts, 'places' | 'env'> & {
  desktop: Pick<DoctorParts['desktop'], 'detected' | 'programs'>;
};
type Clean = (text: string) => Promise<string>;

export async function bugReport(findings: Finding[], parts: ReportParts): Promise<string> {
  const { places } = parts;
  const settingsText = await textOf(places.settings);
  const { value } = yamlFile(settingsText, places.settings);
  const { shape, texts } = shapeOf(value ?? {});
  const mask = await maskFor(parts, settingsText);
  const remove = personalRemover(places, [...(await namesOfUser(parts)), ...texts]);
  const clean: Clean = async (text) => remove(await mask.text(text));

  const cleanFinding = async ({ check, status, detail, mend }: Finding): Promise<Finding> => ({
    check,
    status,
    detail: check === NAMES_CALENDARS && status === 'ok' ? 'It works.' : await clean(detail),
    mend: mend && (await clean(mend)),
  });
  const sections = {
    Versions: await versions(parts),
    Findings: findingsText(await Promise.all(findings.map(cleanFinding))),
    Settings:
      value === undefined
        ? "config.yaml can't be read."
        : stringify(await cleanDeep(shape, clean)).trimEnd(),
    'Recent log': await recentLog(join(places.state, 'assistant.log'), mask, clean),
  };
  return Object.entries(sections)
    .map(([title, text]) => `### ${title}\n\n${FENCE}\n${text.replaceAll(FENCE, '"')}\n${FENCE}`)
    .join('\n\n');
}

function textOf(path: string): Promise<string> {
  return readStart(path, MAX_FILE_BYTES).then(
    ({ bytes }) => bytes.toString(),
    () => '',
  );
}

/** A key in a configuration may have been repeated in an error. */
async function maskFor({ places, env }: ReportParts, settingsText: string): Promise<Mask> {
  const mask = new Mask(redactor(env));
  const { servers } = await readMcpConfigs(places.mcp, env);
  mask.learn(withoutKeys(Object.fromEntries(servers)).secrets);
  mask.learn(secretsInSettings(settingsText, []));
  for (const path of [places.keys, places.mcp]) mask.learn(secretsInKeyFile(await textOf(path)));
  return mask;
}

async function namesOfUser({ places, env, desktop }: ReportParts): Promise<string[]> {
  const login = attempt(() => userInfo().username) ?? '';
  const account = await desktop.programs.output('getent', 'passwd', login).catch(() => '');
  const fullName = account.split(':')[4]?.split(',')[0] ?? '';
  const told = /\*\*Name:\*\*(.*)/.exec(await textOf(join(places.workspace, 'USER.md')))?.[1] ?? '';
  const names = [login, env.USER ?? '', env.LOGNAME ?? '', basename(places.home), hostname()];
  return [...names, ...`${fullName} ${told}`.split(/[^\p{L}'-]+/u)];
}

async function versions({ places, desktop: { detected } }: ReportParts): Promise<string> {
  const packaged = 'electron' in process.versions;
  const electron = packaged
    ? process.versions.electron
    : await textOf(join(places.app, '.runtime/electron/version'));
  const system = releaseField(osRelease(), 'PRETTY_NAME') ?? 'unknown';
  return [
    `Jarvis    ${VERSION}, ${packaged ? 'packaged' : 'from its sources'}`,
    `Electron  ${electron.trim() || 'not installed'}`,
    `Node      ${process.versions.node}`,
    `System    ${system}, Linux ${release()}, ${process.arch}, ${formatSize(totalmem())} of memory`,
    `Desktop   ${detected.names.join(', ') || 'unnamed'}, display: ${detected.sessionType}`,
  ].join('\n');
}

/** Each string of an entry is cleaned by itself, so that hiding a path to the end of its line takes no other field. */
async function recentLog(path: string, mask: Mask, clean: Clean): Promise<string> {
  const lines = `${await textOf(`${path}.1`)}\n${await textOf(path)}`.split('\n').filter(Boolean);
  const cleaned: string[] = [];
  for (const line of lines.slice(-LOG_LINES)) {
    const entry = attempt((): unknown => JSON.parse(line));
    const text =
      entry === undefined
        ? await clean(line)
        : JSON.stringify(await cleanDeep(await mask.json(entry), clean));
    cleaned.push(text.length > MAX_LINE ? `${text.slice(0, MAX_LINE).toWellFormed()}…` : text);
  }
  return cleaned.join('\n') || 'It is empty.';
}

async function cleanDeep(value: unknown, clean: Clean): Promise<unknown> {
  if (typeof value === 'string') return clean(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return Promise.all(value.map((item) => cleanDeep(item, clean)));
  const entries = Object.entries(value).map(
    async ([key, item]) => [await clean(key), await cleanDeep(item, clean)] as const,
  );
  return Object.fromEntries(await Promise.all(entries));
}
