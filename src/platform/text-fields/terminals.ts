import { readdir, readlink } from 'node:fs/promises';

const NAMES =
  /term|tty|console|konsole|^(foot|st|rio|kgx|u?rxvt|guake|yakuake|tilix|tilda|hyper|warp)\b|ptyxis|blackbox|contour/i;

/** A terminal is known by its name, or else by holding the master side of a pseudo-terminal. */
export async function isTerminal(application: string, pid: number | undefined): Promise<boolean> {
  if (NAMES.test(application)) return true;
  if (!pid) return false;
  const folder = `/proc/${pid}/fd`;
  const descriptors = await readdir(folder).catch(() => []);
  const files = descriptors.map((name) => readlink(`${folder}/${name}`).catch(() => ''));
  return (await Promise.all(files)).some((file) => file.endsWith('/ptmx'));
}
