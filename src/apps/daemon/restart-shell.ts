import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { z } from 'zod';
import { afterCrash, CRASHED, keepsCrashing } from '../../lib/processes/crashes.ts';
import { attempt } from '../../lib/errors.ts';
import type { Jarvis } from './assemble.ts';
import { awaitBus } from './bus-presence.ts';

/** A start this long after the crash is the user's own, and not a restart. */
const STALE_MS = 60_000;

const CrashNote = z.object({ crashes: z.array(z.number()), muted: z.boolean() });

interface RestartParts {
  facts: Jarvis['facts'];
  assistant: Pick<Jarvis['assistant'], 'muted'>;
  events: Pick<Jarvis['events'], 'emit'>;
  /** This is the program that starts the app. */
  command: string;
}

/** Starts the shell again after it has died, just as the shell does for the daemon. */
export class ShellRestarter {
  readonly #parts: RestartParts;
  readonly #crashes: number[] = [];

  /** Restores the state from before a crash of the shell. Above all, a muted microphone stays closed. */
  constructor(parts: RestartParts) {
    this.#parts = parts;
    const { facts, assistant, events } = parts;
    const note = attempt(() => CrashNote.parse(JSON.parse(facts.get('revival') ?? '')));
    if (!note) return;
    attempt(facts.clear.bind(facts, 'revival'));
    if (Date.now() - (note.crashes.at(-1) ?? 0) > STALE_MS) return;
    this.#crashes = note.crashes;
    assistant.muted = note.muted;
    events.emit({ type: 'notice', level: 'problem', text: CRASHED });
  }

  /** Records the crash while the database is still open, and gives whether a restart is worth trying. */
  prepare(): boolean {
    const { facts, assistant } = this.#parts;
    const note = { crashes: afterCrash(this.#crashes), muted: assistant.muted };
    const noted = attempt(() => {
      facts.set('revival', JSON.stringify(note));
      return true;
    });
    return noted === true && !keepsCrashing(note.crashes);
  }

  /** Chromium aborts when the session bus goes, so the new shell waits for the bus to come back. */
  async launch(hadBus: boolean): Promise<void> {
    if (hadBus && !(await awaitBus())) return;
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
    await once(spawn(this.#parts.command, { env, stdio: 'ignore' }), 'spawn');
  }
}
