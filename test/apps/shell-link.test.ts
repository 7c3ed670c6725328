import { expect, onTestFinished, test, vi } from 'vitest';
import { ShellLink } from '../../src/apps/daemon/shell-link.ts';

const SOUND = { samples: new Float32Array(100), rate: 100 };
const QUESTION = { overview: [], needsReading: false, items: [], offers: [] };

function startLink() {
  const sent = [];
  const link = new ShellLink((message) => sent.push(message));
  const reply = (message) => link.receive({ id: sent[0].id, ...message });
  const kinds = () => sent.map(({ type, command }) => command?.type ?? type);
  return { link, reply, kinds };
}

test('a confirmation says when it is shown, and then gives its answer', async () => {
  const { link, reply } = startLink();
  const onShown = vi.fn();
  const answer = link.confirm(QUESTION, new AbortController().signal, onShown);
  reply({ type: 'rpc_progress', progress: 'shown' });
  expect(onShown).toHaveBeenCalledOnce();
  reply({ type: 'rpc_result', output: 'once' });
  expect(await answer).toBe('once');
});

test('a confirmation fails when the shell goes', async () => {
  const { link } = startLink();
  const answer = link.confirm(QUESTION, new AbortController().signal);
  link.close();
  await expect(answer).rejects.toThrow('has closed');
});

test('a sound that is stopped ends at once, and still reports how far it got', async () => {
  const { link, reply, kinds } = startLink();
  const controller = new AbortController();
  const onSounded = vi.fn();
  const played = link.play(SOUND, controller.signal, onSounded);
  controller.abort();
  await played;
  expect(kinds()).toEqual(['rpc_call', 'hush']);
  reply({ type: 'rpc_progress', progress: { at: Date.now(), offsetMs: 0, lengthMs: 300 } });
  expect(onSounded).toHaveBeenCalledWith(expect.objectContaining({ lengthMs: 300 }));
});

test('a speaker that never plays is reported and opened again, but not during a pause', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { link, kinds } = startLink();
  const failure = link.play(SOUND, new AbortController().signal, vi.fn()).catch(String);
  link.pause(true);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(kinds()).toEqual(['rpc_call', 'pause']);
  link.pause(false);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await failure).toContain("The speaker doesn't play.");
  expect(kinds().slice(-2)).toEqual(['hush', 'reopen_speaker']);
});
