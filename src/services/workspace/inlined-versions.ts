import { join } from 'node:path';
import type { KnownFile } from 'agent-harness';
import { contentVersion } from '../../lib/files/file-version.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { INLINED_FILES } from '../../settings/workspace-files.ts';

/** The prompt may hold only part of a file, so after a change the model has to read it before replacing it. */
export async function inlinedVersions(workspace: string): Promise<KnownFile[]> {
  const known = async (name: string): Promise<KnownFile[]> => {
    const { path } = await resolveLinks(join(workspace, name));
    const version = await contentVersion(path);
    return version === undefined ? [] : [{ path, version, by: 'glimpse' }];
  };
  // The prompt itself says that a file can't be read.
  return (await Promise.all(INLINED_FILES.map((name) => known(name).catch(() => [])))).flat();
}
