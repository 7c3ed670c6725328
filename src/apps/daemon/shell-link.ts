import { addAbortListener } from 'node:events';
import { addAbortSignal, Readable } from 'node:stream';
import type { Chrome } from '../../computer-use/watch.ts';
import type { ShowDialog } from '../../assistant/confirmations.ts';
import type { Sound, Sounded } from '../../protocol/audio.ts';
import type { RpcReply } from '../../protocol/rpc-messages.ts';
import { RpcCaller } from '../../protocol/rpc.ts';
import {
  shellMethods,
  type AudioCommand,
  type AudioReport,
  type ShellMethods,
  type ToShell,
} from '../../protocol/shell-channel.ts';
import { Exit, Problem } from '../../lib/errors.ts';
import type { Audio } from '../../voice/audio.ts';

/** A Bluetooth headset can take seconds to switch to its microphone. */
const DEVICE_MS = 10_000;
/** The first drawing loads a page. */
const CHROME_MS = 5000;

const MICROPHONE_FAULTS = {
  missing: "I can't find a microphone. Plug one in, or choose one in the sound settings.",
  unavailable: "I can't open the microphone. Check the sound settings.",
  lost: 'The microphone stopped. Check that it is plugged in, and try again.',
};

interface Capture {
  opened: PromiseWithResolvers<string>;
  frames: Readable;
  stall: NodeJS.Timeout;
}

/** The system clock can be changed, so a time is moved to the steady clock as soon as it arrives. */
function onSteadyClock<Timed extends { at: number }>(timed: Timed): Timed {
  return { ...timed, at: timed.at - Date.now() + performance.now() };
}

/** Gives the daemon the shell's microphone, speaker, dialog and screen overlay. */
export class ShellLink implements Audio {
  readonly #send: (message: ToShell) => void;
  readonly #caller: RpcCaller<ShellMethods>;
  /** Each queued sound has a timer, which notices a speaker that doesn't play. */
  readonly #stalls = new Set<NodeJS.Timeout>();
  #capture: Capture | undefined;
  #prompt: boolean | undefined;
  #paused = false;
  /** All the sound that has been sent should have played by this time. */
  #playsUntil = 0;

  constructor(send: (message: ToShell) => void) {
    this.#send = send;
    this.#caller = new RpcCaller({ schemas: shellMethods, send, errorClass: Problem });
  }

  receive(message: AudioReport | RpcReply): void {
    switch (message.type) {
      case 'rpc_progress':
      case 'rpc_result':
      case 'rpc_error':
        this.#caller.receive(message);
        return;
      case 'microphone_opened':
        return this.#capture?.opened.resolve(message.device);
      case 'microphone_failed':
        this.#capture?.frames.destroy(new Problem(MICROPHONE_FAULTS[message.cause]));
        return;
      case 'frames':
        this.#capture?.stall.refresh();
        this.#capture?.frames.push(message.frames.map(onSteadyClock));
    }
  }

  /** Fails whatever still waits for a shell that has quit or died. */
  close(): void {
    this.#caller.rejectAll(new Problem('The Jarvis app has closed.'));
  }

  readonly confirm: ShowDialog = (confirmation, signal, onShown) =>
    this.#caller.call('confirm', confirmation, { signal, onProgress: onShown });

  readonly canGrab = (keys: string): Promise<boolean> => this.#caller.call('canGrab', keys);

  readonly chrome: Chrome = {
    draw: (view) =>
      this.#caller.call('drawChrome', view, { signal: AbortSignal.timeout(CHROME_MS) }),
    hide: () => {
      this.#send({ type: 'hide_chrome' });
    },
  };

  async openMicrophone(signal: AbortSignal): ReturnType<Audio['openMicrophone']> {
    const opened = Promise.withResolvers<string>();
    const frames = addAbortSignal(
      signal,
      new Readable({ objectMode: true, read: () => undefined }),
    );
    const stall = setTimeout(() => frames.destroy(new Problem(MICROPHONE_FAULTS.lost)), DEVICE_MS);
    const capture = (this.#capture = { opened, frames, stall });
    frames.on('error', opened.reject).on('close', () => {
      clearTimeout(stall);
      if (this.#capture !== capture) return;
      this.#capture = undefined;
      this.#audio({ type: 'close_microphone' });
    });
    this.#audio({ type: 'pace', prompt: this.#prompt ?? true });
    this.#audio({ type: 'open_microphone' });
    return { device: await opened.promise, frames };
  }

  pace(prompt: boolean): void {
    if (prompt !== this.#prompt) this.#audio({ type: 'pace', prompt: (this.#prompt = prompt) });
  }

  cue(sound: Sound): void {
    this.#audio({ type: 'cue', sound });
  }

  pause(paused: boolean): void {
    this.#audio({ type: 'pause', paused: (this.#paused = paused) });
    // The time of a pause isn't the speaker's fault.
    if (!paused) for (const watch of this.#stalls) watch.refresh();
  }

  async play(
    sound: Sound,
    signal: AbortSignal,
    onSounded: (stretch: Sounded) => void,
  ): Promise<void> {
    if (signal.aborted) return;
    const now = performance.now();
    this.#playsUntil = Math.max(now, this.#playsUntil) + (1000 * sound.samples.length) / sound.rate;
    const hush = (): void => {
      this.#playsUntil = 0;
      this.#audio({ type: 'hush' });
    };
    const stopped = Promise.withResolvers<undefined>();
    using _ = addAbortListener(signal, () => {
      hush();
      stopped.resolve(undefined);
    });
    const stalled = new AbortController();
    // The call outlives the caller's signal, because its last report says how far the sound got.
    const played = this.#caller.call('play', sound, {
      signal: stalled.signal,
      onProgress: (stretch) => {
        onSounded(onSteadyClock(stretch));
      },
    });
    const watch = setTimeout(
      () => {
        if (this.#paused) watch.refresh();
        else stalled.abort();
      },
      this.#playsUntil - now + DEVICE_MS,
    );
    this.#stalls.add(watch);
    try {
      await Promise.race([played, stopped.promise]);
    } catch (cause) {
      hush();
      this.#audio({ type: 'reopen_speaker' });
      throw new Problem("The speaker doesn't play. Check the sound settings.", Exit.failed, {
        cause,
      });
    } finally {
      clearTimeout(watch);
      this.#stalls.delete(watch);
    }
  }

  #audio(command: AudioCommand): void {
    this.#send({ type: 'audio', command });
  }
}
