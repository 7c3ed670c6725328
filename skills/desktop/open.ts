import { stat } from 'node:fs/promises';
import { z } from 'zod';
import {
  action,
  bestApplications,
  defineTool,
  ToolQuestion,
  parseAddress,
  readStart,
  readText,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';

const COMMON = {
  permission: 'writes_local',
  timeoutMs: 30_000,
  trusted: true,
  echoes: false,
} as const;
/** Opening one of these may run or install it, with or without the right to execute. */
const PROGRAM =
  /\.(desktop|appimage|run|bin|sh|bash|jar|jnlp|exe|msi|bat|cmd|lnk|deb|rpm|flatpak(ref|repo)?|snap)$/i;
/** On a Windows disk every file is executable. */
const DOCUMENT =
  /\.(pdf|jpe?g|png|gif|webp|mp[34]|mkv|flac|ogg|wav|docx|xlsx|pptx|od[tsp]|txt|md)$/i;

export const openTools = ({ desktop: { applications }, paths }: SkillContext): SkillTool[] => [
  defineTool({
    ...COMMON,
    name: 'open_app',
    runsBeside: true,
    endsListening: true,
    description: 'Open an installed application. A loose name will do, such as "browser".',
    input: z.object({ name: z.string().min(1).max(200) }),
    async prepare({ name }) {
      const found = bestApplications(name, await applications.list());
      const [application] = found;
      if (!application) throw new Error(`No installed application is called ${name}.`);
      const names = [...new Set(found.map((one) => one.name))].slice(0, 6);
      if (names.length > 1)
        throw new ToolQuestion(
          `Which one: ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names)}?`,
          names.map((label) => ({ label, input: { name: label } })),
        );
      return action(`Open ${application.name}`, async () => {
        await applications.launch(application);
        const reply = `Opened ${application.name}.`;
        return { text: reply, reply };
      });
    },
  }),
  defineTool({
    ...COMMON,
    name: 'open_file',
    description: 'Open a file or a folder on the screen, in its usual application.',
    input: z.object({ path: z.string().min(1) }),
    needs: 'xdg-utils',
    async prepare(input) {
      const path = await paths.find(input.path);
      const stats = await stat(path);
      const start = stats.isDirectory()
        ? undefined
        : (await readStart(path, 2000)).bytes.toString('latin1');
      const isLauncher =
        start !== undefined && (/\.desktop$/i.test(path) || start.includes('[Desktop Entry]'));
      const installed = isLauncher && (await applications.list()).some((one) => one.path === path);
      const executable =
        start !== undefined &&
        (PROGRAM.test(path) ||
          /^(#!|.ELF|MZ)/.test(start) ||
          ((stats.mode & 0o111) > 0 && !DOCUMENT.test(path)));
      const runs = (isLauncher || executable) && !installed;
      return {
        summary: `Open ${paths.show(path)}${runs ? ', which may run it as a program' : ''}`,
        detail:
          runs && isLauncher
            ? (await readText(path, 200_000))?.match(/^Exec *=.*/gm)?.join('\n')
            : undefined,
        permission: runs ? 'destructive' : undefined,
        effects: [{ kind: 'open', path }, ...(runs ? [{ kind: 'command' as const }] : [])],
        async run() {
          await (isLauncher ? applications.launch({ path }) : applications.open(path));
          return { text: 'Opened.' };
        },
      };
    },
  }),
  defineTool({
    ...COMMON,
    name: 'open_link',
    description: 'Open a web address in the browser, or a mailto: address in the mail program.',
    input: z.object({ url: z.string().trim().min(1).max(4000) }),
    permission: 'network',
    needs: 'xdg-utils',
    prepare({ url }) {
      const { href } = /^mailto:/i.test(url) ? new URL(url) : parseAddress(url);
      return {
        summary: `Open ${href}`,
        effects: [{ kind: 'address', url }],
        run: () => applications.open(href).then(() => ({ text: 'Opened.' })),
      };
    },
  }),
];
