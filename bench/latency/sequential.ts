import { text as textOf } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { concatenate } from '../../src/lib/audio/samples.ts';
import type { Master } from '../../src/master/master.ts';
import type { Sound } from '../../src/protocol/audio.ts';
import { FRAME, HEARING_RATE } from '../../src/protocol/constants.ts';
import { Utterance } from '../../src/voice/input/utterance.ts';
import { VoiceDetector } from '../../src/voice/input/voice-detector.ts';
import type { ScriptedModel } from './model.ts';
import { requestsAsTurns, type Pipeline } from './pipeline.ts';
import { RAW_FORMAT, type Room } from './room.ts';

const SILENCE_MS = 800;

/** Runs Jarvis's own engines with no app, one step after another. */
export function startSequential(room: Room, model: ScriptedModel, master: Master): Pipeline {
  let playing: { kill(): void } | undefined;

  const hear = async (): Promise<Utterance> => {
    const recorder = room.start('parec', [
      '-d',
      'headset',
      `--rate=${HEARING_RATE}`,
      ...RAW_FORMAT,
    ]);
    const detector = new VoiceDetector(master);
    const utterance = new Utterance([]);
    let [pending, voiced] = [Buffer.alloc(0), 0];
    for await (const chunk of recorder.stdout as AsyncIterable<Buffer>) {
      for (
        pending = Buffer.concat([pending, chunk]);
        pending.length >= 4 * FRAME;
        pending = pending.subarray(4 * FRAME)
      ) {
        const samples = new Float32Array(Uint8Array.from(pending.subarray(0, 4 * FRAME)).buffer);
        utterance.add({ samples, chance: (await detector.chancesOf([samples]))[0] ?? 0 });
        voiced += Number(utterance.quietMs === 0);
      }
      if (voiced > 8 && utterance.quietMs >= SILENCE_MS) break;
    }
    recorder.kill();
    return utterance;
  };
  const turn = async (): Promise<void> => {
    const content = await master.recognise((await hear()).spans());
    const response = await fetch(model.url, {
      method: 'POST',
      body: JSON.stringify({ messages: [{ role: 'user', content }] }),
    });
    if (response.body) await textOf(response.body);
    const sounds: Sound[] = [];
    await master.speak(model.reply, (sound) => sounds.push(sound));
    const player = (playing = room.start('pacat', [
      '-d',
      'speaker',
      `--rate=${String(sounds[0]?.rate)}`,
      ...RAW_FORMAT,
    ]));
    player.stdin.end(Buffer.from(concatenate(sounds.map(({ samples }) => samples)).buffer));
  };
  return {
    listen: () => (void turn(), sleep(700)),
    stop: () => Promise.try(() => playing?.kill()),
    turns: () => requestsAsTurns(model),
  };
}
