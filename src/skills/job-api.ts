// All that a skill's `*.job.ts` may import from Jarvis. It is small, so that a thread starts quickly.
export { throwIfBug } from 'agent-harness/bugs';
export { isSecret } from '../policy/path-rules.ts';
export { attempt } from '../system/errors.ts';
export { serveJob } from '../system/offload.ts';
export { nameOf, onDisk } from '../system/raw-names.ts';
export { readStart } from '../system/read-start.ts';
export { decodeText, fold, formatSize } from '../system/text.ts';
