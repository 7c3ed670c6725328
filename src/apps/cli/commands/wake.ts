import { concatenate, resample } from '../../../lib/audio/samples.ts';
import { FRAME, FRAME_MS, HEARING_RATE } from '../../../protocol/constants.ts';
import { placesOf } from '../../../lib/places.ts';
import { Ear } from '../../../voice/input/ear.ts';
import { VoiceDetector } from '../../../voice/input/voice-detector.ts';
import { readName } from '../../../services/workspace/identity.ts';
import { eachRecording } from '../each-recording.ts';
import { localMaster } from '../local-master.ts';
import { print, printJson, type Format } from '../output.ts';

export async function wake(files: string[], { json }: Format): Promise<void> {
  using master = await localMaster();
  const name = await readName(placesOf(process.env).workspace);
  for await (const [file, sound] of eachRecording(files)) {
    const detections: number[] = [];
    let frames = 0;
    let failure: { error: unknown } | undefined;
    let reading = Promise.resolve('');
    const detector = new VoiceDetector(master);
    const ear = new Ear({
      interrupts: () => false,
      quick: master.quickRecogniser,
      recognise: (...speech) => (reading = master.recognise(...speech)),
      keepsUp: () => master.keepsUp,
      route: () => Promise.resolve({ to: 'model' }),
      isAnswer: () => false,
      mode: () => 'wake_word',
      name: () => name,
      on(event) {
        if (event.type === 'woken') detections.push(Math.round(frames * FRAME_MS) / 1000);
        if (event.type === 'failed') failure = event;
        // The rest of the sentence has shown that it wasn't meant for Jarvis.
        if (event.type === 'ended' && !event.woken) detections.pop();
      },
    });
    // A second of silence is added, since a real microphone would go on after the file ends.
    const all = concatenate([resample(sound, HEARING_RATE), new Float32Array(HEARING_RATE)]);
    for (; (frames + 1) * FRAME <= all.length; frames++) {
      const samples = all.slice(frames * FRAME, (frames + 1) * FRAME);
      const [chance = 0] = await detector.chancesOf([samples], true);
      await ear.push({ samples, chance });
      await reading.catch(() => undefined);
    }
    if (failure) throw failure.error;
    if (json) printJson({ file, detections });
    else
      print(`${file}: ${detections.map((at) => `${at.toFixed(1)} s`).join(', ') || 'not heard'}`);
  }
}
