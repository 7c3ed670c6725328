import { resolve } from 'node:path';
import { throwIfBug } from 'agent-harness/bugs';
import { checkFileSize, readAttachment } from '../../assistant/attachments.ts';
import { checkFileCount } from '../../assistant/check-request.ts';
import { Exit, explain, Problem } from '../../lib/errors.ts';
import { readStart } from '../../lib/files/read-start.ts';
import { Programs } from '../../lib/processes/programs.ts';
import { ATTACHED } from '../../protocol/constants.ts';
import type { AttachedFile } from '../../protocol/requests.ts';

/** The command reads the files itself, so that no caller on the bus can have Jarvis read one past the gate. */
export async function readAll(paths: string[], signal: AbortSignal): Promise<AttachedFile[]> {
  checkFileCount(paths.length);
  const programs = new Programs(process.env);
  const attached: AttachedFile[] = [];
  for (const name of paths.map((path) => resolve(path))) {
    try {
      checkFileSize(name, (await readStart(name, 0)).size);
      const { bytes } = await readStart(name, ATTACHED.bytes);
      attached.push(await readAttachment({ name, bytes }, { programs, signal }));
    } catch (error) {
      throwIfBug(error);
      if (signal.aborted) throw new Problem('Stopped.');
      throw new Problem(explain(error), Exit.invalidFile);
    }
  }
  return attached;
}
