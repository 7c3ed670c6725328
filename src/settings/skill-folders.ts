import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { explain } from '../lib/errors.ts';

const MAX_DEPTH = 6;
const MAX_FOLDERS = 2000;
/** These hold a tool's own files, and many of them. */
const NOT_SEARCHED = /^(\.git|node_modules|\.?venv|__pycache__)$/;
const ABOUT_THE_FOLDER = /^(readme|license|changelog|contributing)\b/i;

export interface SkillFolders {
  /** These are the SKILL.md files, with those nearest the top first. */
  files: string[];
  /** The search follows these links, so what they lead to can become a skill. */
  links: string[];
  /** Each names something that was skipped, and says why. */
  problems: string[];
}

interface Folder {
  path: string;
  /** Its links are resolved, so that a loop of them is searched only once. */
  real: string;
  /** It is this folder of the root, or lies in it. */
  top: string;
  isInSkill: boolean;
}

/** Finds the skills in a folder and in the folders below it. This runs at each turn, so each level is read at once. */
export async function findSkills(root: string): Promise<SkillFolders> {
  const found: SkillFolders = { files: [], links: [], problems: [] };
  const real = await realpath(root).catch(() => undefined);
  if (real === undefined) return found;
  const visited = new Set([real]);
  /** Each folder of the root is here until a skill or a problem is found in it. */
  const unexplained = new Set<string>();
  let level: Folder[] = [{ path: root, real, top: root, isInSkill: false }];
  for (let depth = 0; level.length > 0; depth++) {
    const listings = await Promise.all(level.map((folder) => list(folder, depth === 0)));
    level = [];
    for (const { top, files, links, problems, children } of listings) {
      found.files.push(...files);
      found.links.push(...links);
      found.problems.push(...problems);
      if (files.length + problems.length > 0) unexplained.delete(top);
      for (const child of children) {
        if (visited.has(child.real)) continue;
        if (depth === MAX_DEPTH) {
          if (!child.isInSkill)
            found.problems.push(
              `${child.path} is over ${MAX_DEPTH} folders deep, so it wasn't searched for skills.`,
            );
          continue;
        }
        if (visited.add(child.real).size <= MAX_FOLDERS) level.push(child);
        if (depth === 0 && files.length === 0 && !basename(child.path).startsWith('.'))
          unexplained.add(child.path);
      }
    }
  }
  found.problems.push(
    ...(visited.size > MAX_FOLDERS
      ? [`${root} has over ${MAX_FOLDERS} folders, so the deepest weren't searched for skills.`]
      : [...unexplained].map((top) => `${top} has no SKILL.md, so it is not a skill.`)),
  );
  return found;
}

async function list(
  { path, real, top, isInSkill }: Folder,
  isRoot: boolean,
): Promise<SkillFolders & { top: string; children: Folder[] }> {
  const [files, links, problems, children]: [string[], string[], string[], Folder[]] = [
    [],
    [],
    [],
    [],
  ];
  const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) => {
    problems.push(explain(error));
    return [];
  });
  const file = entries.find(({ name }) => /^skill\.md$/i.test(name));
  if (file) files.push(join(path, file.name));
  if (file?.isSymbolicLink()) links.push(join(path, file.name));
  const holdsSkill = isInSkill || (file !== undefined && !isRoot);
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry === file || NOT_SEARCHED.test(entry.name)) continue;
    const child = join(path, entry.name);
    // A link within a skill leads to its data, such as a folder of documents.
    const isLink = entry.isSymbolicLink() && !holdsSkill;
    const target = isLink ? await stat(child).catch(() => undefined) : entry;
    if (isLink && !target?.isFile()) links.push(child);
    if (!target) problems.push(`${child} is a link that leads nowhere.`);
    else if (target.isDirectory())
      children.push({
        path: child,
        real: isLink ? await realpath(child).catch(() => child) : join(real, entry.name),
        top: isRoot ? child : top,
        isInSkill: holdsSkill,
      });
    else if (isRoot && !file) problems.push(...whyNoSkill(child, entry.name));
  }
  return { top, files, links, problems, children };
}

function whyNoSkill(path: string, name: string): string[] {
  if (/\.(zip|skill|tgz|tar\.gz)$/i.test(name)) return [`${path} is an archive. Unpack it there.`];
  return /\.md$/i.test(name) && !ABOUT_THE_FOLDER.test(name)
    ? [`${path} is not loaded. Move it into a folder of its own, and name it SKILL.md.`]
    : [];
}
