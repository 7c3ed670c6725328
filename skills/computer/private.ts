import type { Stats } from 'node:fs';
import { constants, open, readlink, stat } from 'node:fs/promises';
import { basename, extname, join, parse } from 'node:path';
import { z } from 'zod';
import {
  action,
  bestApplications,
  defineTool,
  formatSize,
  isWithin,
  onDisk,
  PRIVATE_HOME,
  unlessMissing,
  type Paths,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';

const MAX_COPY_BYTES = 100_000_000;
const COMMON = {
  unlisted: true,
  needs: 'an EnvironmentProvider, bubblewrap, Xvfb, Openbox, and slirp4netns for a network',
  timeoutMs: 120_000,
};

const Id = z
  .string()
  .regex(/^[\w-]{1,40}$/)
  .default('default')
  .describe('The same id is the same desktop');

export function privateDesktopTools({
  computer,
  environments,
  desktop,
  paths,
  changes,
  floor,
  declared,
}: SkillContext): SkillTool[] {
  return [
    defineTool({
      ...COMMON,
      name: 'computer_private_open',
      silent: true,
      description:
        "Open an application on a private desktop, and ask for a grant to work there with the other computer_ tools. It has none of the user's files.",
      input: z.object({
        task: z.string().trim().min(1).max(200),
        application: z.string().min(1).optional().describe('Left out, what is open there stays'),
        id: Id,
        network: z.boolean().default(false),
        steps: z.int().min(1).max(200).optional(),
        minutes: z.number().min(0.05).max(30).optional(),
      }),
      permission: 'computer_use',
      async prepare({ id, application, network: wanted, ...request }) {
        const settings = (await declared()).desktop;
        if (!settings)
          throw new Error(
            'No private desktop is set up. The user can declare an EnvironmentProvider in manifests/.',
          );
        const network = (await environments.find(id))?.network ?? wanted;
        if (network)
          await floor.admit('a private desktop with a network', () =>
            Promise.resolve({ reach: 'unknown', host: null }),
          );
        const installed = (await desktop.applications.list()).filter(({ path }) =>
          isWithin(path, '/usr'),
        );
        const [app] = application === undefined ? [] : bestApplications(application, installed);
        if (application !== undefined && !app)
          throw new Error(`No application like "${application}" is installed for all users.`);
        const line = app && (await desktop.applications.shellLineFor(app));
        return computer.askToActIn(request, {
          description: `${app ? `${app.name} on ` : ''}the private desktop "${id}", which has ${network ? 'the internet and your local network, but no way into this computer,' : 'no network'} and none of your files`,
          async open() {
            const { desktop: opened } = await environments.open(id, settings, network);
            return {
              backEnd: opened.backEnd,
              launch: line === undefined ? undefined : opened.launch.bind(opened, line),
            };
          },
        });
      },
    }),
    defineTool({
      ...COMMON,
      name: 'computer_private_copy',
      silent: true,
      description: "Copy a file from a private desktop's home folder to the user's own files.",
      input: z.object({
        file: z.string().min(1),
        to: z
          .string()
          .min(1)
          .describe(
            'A file, or a folder to put it in. One that ends with / is made if it is missing',
          ),
        id: Id,
      }),
      permission: 'destructive',
      trusted: true,
      async prepare({ file, to, id }) {
        const home = (await environments.find(id))?.desktop.home;
        if (!home) throw new Error(`There is no private desktop "${id}". Its time may be up.`);
        const bytes = await readWithin(home, file.replace(new RegExp(`^(~|${PRIVATE_HOME})/`), ''));
        const { path, replaced } = await destinationOf(basename(file), to, paths);
        const text = bytes.toString('utf8', 0, 4000);
        return {
          summary: `Copy ${file} (${formatSize(bytes.length)}) from the private desktop to ${paths.show(path)}${replaced ? ', and replace the file that is there' : ''}`,
          detail: text.includes('\0') ? undefined : text.replace(/^/gm, '+'),
          effects: [
            {
              kind: 'write',
              path,
              version: replaced ? `${replaced.ino}:${replaced.mtimeMs}` : null,
            },
          ],
          run: ({ turn }) => changes.write(turn, path, bytes).then(() => ({ text: 'Copied.' })),
        };
      },
    }),
    defineTool({
      ...COMMON,
      name: 'computer_private_close',
      silent: true,
      description: 'Destroy a private desktop, with all the files on it.',
      input: z.object({ id: Id }),
      permission: 'destructive',
      trusted: true,
      prepare: ({ id }) =>
        action(`Destroy the private desktop "${id}" and the files on it`, () =>
          environments.close(id).then(() => ({ text: 'It is gone.' })),
        ),
    }),
  ];
}

async function destinationOf(
  name: string,
  to: string,
  paths: Paths,
): Promise<{ path: string; replaced: Stats | undefined }> {
  const statsOf = (path: string): Promise<Stats | undefined> =>
    stat(onDisk(path)).catch(unlessMissing);
  const given = await paths.resolve(to);
  const isFolder = to.endsWith('/') || (await statsOf(given))?.isDirectory();
  const path = isFolder ? await paths.resolve(join(given, name)) : given;
  const replaced = await statsOf(path);
  if (replaced && !replaced.isFile())
    throw new Error(`${paths.show(path)} is there already, and is not a file. Give another name.`);
  const losesEnding = extname(name) !== '' && extname(path) === '';
  if (!isFolder && !replaced && losesEnding && basename(path) !== parse(name).name)
    throw new Error(
      `There is no folder ${to}. To make it and put the file inside, give "${to}/". To rename the file, give a name with an ending.`,
    );
  return { path, replaced };
}

/** The file is judged by what was really opened, since a link in there would be followed out here. */
async function readWithin(home: string, file: string): Promise<Buffer> {
  const missing = new Error(`The private desktop's home folder has no file ${file}.`);
  await using handle = await open(
    join(home, file),
    constants.O_RDONLY | constants.O_NONBLOCK,
  ).catch(() => Promise.reject(missing));
  const [stats, opened] = await Promise.all([
    handle.stat(),
    readlink(`/proc/self/fd/${handle.fd}`),
  ]);
  if (!stats.isFile() || !isWithin(opened, home)) throw missing;
  if (stats.size > MAX_COPY_BYTES)
    throw new Error(`${file} is over the limit of ${formatSize(MAX_COPY_BYTES)}.`);
  return await handle.readFile();
}
