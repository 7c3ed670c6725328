// This is all that a skill's `*.job.ts` may import from Jarvis. It is small, so that a thread starts quickly.
export { throwIfBug } from 'agent-harness/bugs';
export { decode } from 'agent-harness/encoding';
export { isSecret } from '../policy/rules/paths.ts';
export { isBinaryDocumentName, isMarkupName } from '../lib/documents/kinds.ts';
export { attempt } from '../lib/errors.ts';
export { plainForm } from '../lib/text/lookalikes.ts';
export { serveJob } from '../lib/processes/offload.ts';
export { isWithin } from '../lib/places.ts';
export { nameOf, onDisk } from '../lib/files/raw-names.ts';
export { writeAtomically } from '../lib/files/atomic-write.ts';
export { withDigits } from '../services/time/numbers.ts';
export { readStart } from '../lib/files/read-start.ts';
export { stampOf } from '../lib/files/file-stamp.ts';
export { fold, formatSize } from '../lib/text/text.ts';
