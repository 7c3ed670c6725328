import { once } from 'node:events';
import { addAbortSignal, Readable } from 'node:stream';
import { expect } from 'vitest';
import { CONFIG } from './home.ts';
import { startJarvis } from './jarvis.ts';

const FRAME = 512;
const FRAME_MS = 32;

/**
 * The real daemon with a pretended microphone, speaker and speech models. Time passes for it only as frames arrive,
 * so nothing here waits for a clock. `heard` has each piece of speech that was played to its end.
 */
export async function startInRoom({ config = '', files, answer, env } = {}) {
  const heard = [];
  const playing = [];
  let microphone;
  let words = '';
  let at = 0;
  let held = false;
  let paused = false;
  const playOn = () => {
    while (!held && !paused && playing.length > 0) {
      const { text, resolve } = playing.shift();
      heard.push(text);
      resolve();
    }
  };
  const audio = {
    async openMicrophone(signal) {
      const queue = addAbortSignal(signal, new Readable({ objectMode: true, read() {} }));
      queue.on('error', () => undefined);
      microphone = queue;
      async function* frames() {
        for await (const { batch, resolve } of queue)
          try {
            yield batch;
          } finally {
            resolve();
          }
      }
      return { device: 'Test microphone', frames: frames() };
    },
    play(sound, signal) {
      const piece = { text: sound.text, ...Promise.withResolvers() };
      if (signal.aborted) return Promise.resolve();
      playing.push(piece);
      // As in the shell, stopping one sound drops all that are queued.
      signal.addEventListener('abort', () => {
        for (const { resolve } of playing.splice(0)) resolve();
      });
      setImmediate(playOn);
      return piece.promise;
    },
    pause(on) {
      paused = on;
      playOn();
    },
    pace() {},
    cue() {},
  };
  const jarvis = await startJarvis({
    audio,
    answer,
    env,
    files: { [CONFIG]: `ducking: false\n${config}`, ...files },
  });
  const { master, settings, assistant } = jarvis.parts();
  Object.assign(master, {
    speak: async (text, onSound) => onSound({ samples: new Float32Array(8), rate: 8000, text }),
    detectVoice: async (samples) =>
      Array.from({ length: samples.length / FRAME }, (_, n) => (samples[n * FRAME] > 0.1 ? 1 : 0)),
    warmRecogniser: async () => undefined,
  });
  // Drafts are awaited frame by frame, whichever models this machine has.
  const read = { value: async () => ({ text: words, confidence: 1 }) };
  Object.defineProperties(master.quickRecogniser, {
    drafts: { value: true },
    draft: read,
    spot: read,
  });
  Object.defineProperty(master, 'keepsUp', { value: false });
  await settings.load();
  assistant.followSettings();

  const isOpen = () => microphone !== undefined && !microphone.destroyed;
  const send = async (level, ms) => {
    for (let left = ms; left > 0 && isOpen(); left -= FRAME_MS) {
      const { promise, resolve } = Promise.withResolvers();
      const samples = new Float32Array(FRAME).fill(level);
      const closed = new AbortController();
      microphone.push({ batch: [{ samples, at: (at += FRAME_MS), played: 0 }], resolve });
      await Promise.race([promise, once(microphone, 'close', closed).catch(() => undefined)]);
      closed.abort();
    }
  };
  const quiet = (ms) => send(0.001, ms);
  const say = async (text, pauseMs = 800) => {
    await expect.poll(isOpen).toBe(true);
    words = text;
    await send(0.3, 500);
    await quiet(pauseMs);
  };
  return {
    ...jarvis,
    heard,
    isOpen,
    quiet,
    /** The user speaks, and Jarvis hears it if it is listening. */
    say,
    /** The user calls Jarvis and speaks. */
    async talk(text) {
      assistant.listen();
      await say(text);
    },
    /** Sound is queued and not played, until `play`. */
    holdSpeaker: () => void (held = true),
    queued: () => playing.map(({ text }) => text),
    play() {
      held = false;
      playOn();
    },
  };
}
