// All that a skill's `*.job.ts` may import from Jarvis. It is small, so that a thread starts quickly.
export { throwIfBug } from 'agent-harness/bugs';
export { decode } from 'agent-harness/encoding';
export { isSecret } from '../policy/path-rules.ts';
export { attempt } from '../system/errors.ts';
export { plainForm } from '../system/lookalikes.ts';
export { serveJob } from '../system/offload.ts';
export { isWithin } from '../system/places.ts';
export { nameOf, onDisk } from '../system/raw-names.ts';
export { readStart } from '../system/read-start.ts';
export { fold, formatSize } from '../system/text.ts';
