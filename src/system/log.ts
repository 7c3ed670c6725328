import { join } from 'node:path';
import { destination, pino, type Logger } from 'pino';
import type { Redact } from './keys.ts';

export type Log = Pick<Logger, 'info' | 'warn' | 'error'>;

/** Bounds what is held in memory while the disk refuses writes. */
const MAX_PENDING_BYTES = 1 << 20;

/** The log holds outcomes and errors, never what was said. A log that can't be written stops nothing. */
export function openLog(folder: string, redact: Redact): Log {
  try {
    const dest = join(folder, 'assistant.log');
    const file = destination({
      dest,
      mkdir: true,
      sync: true,
      mode: 0o600,
      maxLength: MAX_PENDING_BYTES,
    });
    file.on('error', () => undefined);
    const options = { base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime };
    return pino({ ...options, hooks: { streamWrite: redact } }, file);
  } catch {
    return pino({ enabled: false });
  }
}
