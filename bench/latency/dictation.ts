import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { diffArrays } from 'diff';
import { RemoteJarvis } from '../../src/apps/daemon/dbus-client.ts';
import { readAudioFile } from '../../src/lib/audio/audio-file.ts';
import { concatenate, levelOf } from '../../src/lib/audio/samples.ts';
import { LazyBus } from '../../src/platform/dbus/lazy-bus.ts';
import { Accessibility } from '../../src/platform/screen/accessibility.ts';
import { HEARING_RATE } from '../../src/protocol/constants.ts';
import { normalise } from '../word-errors.ts';
import type { App } from './app.ts';
import type { Setup } from './pipeline.ts';
import type { Recording } from './recordings.ts';
import { describeTimes, percentiles, trace, type Result } from './report.ts';
import { until, type Room } from './room.ts';

/** Debian's pocketsphinx-testdata has five sentences of a novel here, read by a LibriVox volunteer. */
const NOVEL = '/usr/share/pocketsphinx/test/data/librivox';
/** Each of these runs of sentences takes about ten seconds. */
const UTTERANCES = [
  [0, 1],
  [2, 3],
  [0, 4],
  [3, 2],
  [1, 0],
  [4, 1, 2],
  [4, 0],
  [3, 4],
];
const LONG_MS = 300_000;
/** This is too short a pause to end an utterance. */
const BREATH = new Float32Array(HEARING_RATE / 8);
const SLICE = HEARING_RATE / 100;
/** The text counts as complete once it has stood for this long. */
const SETTLED_MS = 3000;

interface Sentence {
  label: string;
  samples: Float32Array;
}

/** Notes each change of the editor's text. */
interface Editor extends Disposable {
  changes: { at: number; text: string }[];
}

const msOf = ({ length }: Float32Array): number => (1000 * length) / HEARING_RATE;

async function readSentences(): Promise<Sentence[]> {
  const rows = readFileSync(`${NOVEL}/transcription`, 'utf8').matchAll(/<s> (.*) <\/s> \((.*)\)/g);
  return Promise.all(
    Array.from(rows, async ([, label = '', name = '']) => {
      const { samples } = await readAudioFile(`${NOVEL}/${name}.wav`, process.env);
      const levels = Array.from({ length: samples.length / SLICE }, (_, at) =>
        levelOf(samples.subarray(at * SLICE, (at + 1) * SLICE)),
      );
      const loud = levels.map((level) => level > Math.max(...levels) / 10);
      const [from, to] = [loud.indexOf(true) - 5, loud.lastIndexOf(true) + 8];
      return { label, samples: samples.slice(Math.max(0, from) * SLICE, to * SLICE) };
    }),
  );
}

function joined(sentences: Sentence[]): Recording {
  const samples = concatenate(sentences.flatMap((one) => [one.samples, BREATH]));
  const label = sentences.map((one) => one.label).join(' ');
  return {
    file: '',
    kind: '',
    label,
    samples,
    startMs: 0,
    endMs: msOf(samples) - msOf(BREATH) - 80,
  };
}

async function openEditor(room: Room): Promise<Editor> {
  const session = LazyBus.session(room.env);
  room.start('openbox', []);
  room.start('/usr/libexec/at-spi-bus-launcher', ['--launch-immediately']);
  await until(async () => (await session.names()).includes('org.a11y.Bus'));
  room.start('mousepad', ['--disable-server']);
  const tree = await Accessibility.open(session);
  const field = await until(async () => {
    const window = (await tree.toplevels()).find(({ application }) => application === 'mousepad');
    return window && (await tree.controls(window, window.box)).find(({ role }) => role === 'field');
  });
  if (!field) throw new Error("Mousepad didn't open.");
  const changes = [{ at: 0, text: '' }];
  const poll = setInterval(() => {
    tree
      .at(field.ref, 'Text')
      .call('GetText', 'ii', 0, -1)
      .then((text) => {
        if (text !== changes.at(-1)?.text)
          changes.push({ at: performance.now(), text: String(text) });
      })
      .catch(() => undefined);
  }, 25);
  return {
    changes,
    [Symbol.dispose]() {
      clearInterval(poll);
      for (const part of [tree, session]) part[Symbol.dispose]();
    },
  };
}

/** Gives when the speech began and ended, and the changes that it brought. */
async function dictate(
  { room, pipeline }: Setup<App>,
  { changes }: Editor,
  recording: Recording,
): Promise<{ start: number; end: number; typed: Editor['changes'] }> {
  using remote = await RemoteJarvis.connect(room.env.DBUS_SESSION_BUS_ADDRESS);
  const earlier = changes.length;
  await remote.command('Dictate');
  await sleep(1000);
  const { start, end, played } = await room.speak(recording);
  await played;
  const lastAt = (): number => changes.at(-1)?.at ?? 0;
  await until(() => lastAt() > end && performance.now() - lastAt() > SETTLED_MS);
  await pipeline.stop();
  return { start, end, typed: changes.slice(earlier) };
}

export async function dictationDelay(setups: Setup<App>[]): Promise<Result[]> {
  const sentences = await readSentences();
  using editors = new DisposableStack();
  const runs: { setup: Setup<App>; editor: Editor; delays: number[] }[] = [];
  for (const setup of setups)
    runs.push({ setup, editor: editors.use(await openEditor(setup.room)), delays: [] });
  // The first is a warm-up, and isn't counted.
  for (const numbers of [[1], ...UTTERANCES]) {
    const recording = joined(numbers.flatMap((number) => sentences[number] ?? []));
    for (const { setup, editor, delays } of runs) {
      const { end, typed } = await dictate(setup, editor, recording);
      delays.push((typed.at(-1)?.at ?? NaN) - end);
      trace(setup.name, recording.endMs, delays.at(-1), typed.at(-1)?.text.slice(-150));
    }
  }
  return runs.map(({ setup: { name }, delays: [, ...delays] }) => ({
    name,
    figures: percentiles(delays),
    lines: [`end of speech to the whole text in the editor ${describeTimes(delays)}`],
  }));
}

export async function longDictation(setup: Setup<App>): Promise<Result> {
  const sentences = await readSentences();
  const all: Sentence[] = [];
  while (joined(all).endMs < LONG_MS) all.push(...sentences);
  const recording = joined(all);
  using editor = await openEditor(setup.room);
  const { start, end, typed } = await dictate(setup, editor, recording);

  const [said, written] = [normalise(recording.label), normalise(typed.at(-1)?.text ?? '')];
  const differences = diffArrays(said, written).map(({ added, removed, value }) =>
    added ? `+${value.join('+')}` : removed ? `-${value.join('-')}` : '|',
  );
  const kinds = Map.groupBy(
    differences
      .join(' ')
      .split('|')
      .map((one) => one.trim())
      .filter(Boolean),
    String,
  );
  // The reader's pace is even enough for a word's number to tell when it was said, to a second or so.
  const lags = typed.map(
    ({ at, text }) => at - start - ((end - start) * normalise(text).length) / written.length,
  );
  const third = Math.ceil(lags.length / 3);
  trace(typed.at(-1)?.text);
  return {
    name: setup.name,
    lines: [
      `${written.length} words for ${said.length}, in ${typed.length} pieces`,
      `lag in the first third p50 ${percentiles(lags.slice(0, third)).p50} ms, in the last ${percentiles(lags.slice(-third)).p50} ms, and at the end ${Math.round(lags.at(-1) ?? NaN)} ms`,
      `differences: ${Array.from(kinds, ([kind, { length }]) => `${kind} ×${length}`).join(', ')}`,
    ],
  };
}
