import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { z } from 'zod';
import { afterCrash, CRASHED, keepsCrashing } from '../../lib/processes/crashes.ts';
import { attempt } from '../../lib/errors.ts';
import type { Jarvis } from './assemble.ts';
import { awaitBus } from './bus-presence.ts';

/** The next start is then the user's own. */
const STALE_MS = 60_000;

const Note = z.object({ crashes: z.array(z.number()), muted: z.boolean() });

/** The shell starts the daemon again when that dies. This is the other way round. */
export class ShellRestarter {
  readonly #jarvis: Jarvis;
  readonly #crashes: number[] = [];

  /** Takes up where a shell that died left off. Above all, a muted microphone stays closed. */
  constructor(jarvis: Jarvis) {
    this.#jarvis = jarvis;
    const { facts, assistant, events } = jarvis;
    const note = attempt(() => Note.parse(JSON.parse(facts.get('revival') ?? '')));
    if (!note) return;
    attempt(facts.clear.bind(facts, 'revival'));
    if (Date.now() - (note.crashes.at(-1) ?? 0) > STALE_MS) return;
    this.#crashes = note.crashes;
    assistant.muted = note.muted;
    events.emit({ type: 'notice', level: 'problem', text: CRASHED });
  }

  /** Before the database closes. Gives whether to go on. */
  prepare(): boolean {
    const { facts, assistant } = this.#jarvis;
    const note = { crashes: afterCrash(this.#crashes), muted: assistant.muted };
    const noted = attempt(() => {
      facts.set('revival', JSON.stringify(note));
      return true;
    });
    return noted === true && !keepsCrashing(note.crashes);
  }

  /** Chromium aborts when the session bus goes, so the new shell waits for that. */
  async launch(hadBus: boolean): Promise<void> {
    if (hadBus && !(await awaitBus())) return;
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
    await once(spawn(this.#jarvis.places.command, { env, stdio: 'ignore' }), 'spawn');
  }
}
