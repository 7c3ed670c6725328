import { getEventListeners } from 'node:events';
import { setImmediate as nextTick } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { FromMain } from '../../src/protocol/pages.ts';
import { RpcReply, RpcRequest } from '../../src/protocol/rpc-messages.ts';
import { RpcCaller, RpcServer } from '../../src/protocol/rpc.ts';

const schemas = { count: { input: z.int(), progress: z.int(), output: z.string() } };

class Refused extends Error {}

/** Joins a caller to a server that has this one handler, and records the replies. */
function connect(count, options = {}) {
  const replies = [];
  const server = new RpcServer({
    schemas,
    handlers: { count },
    explain: (error) => error.message,
    send(reply) {
      replies.push(reply.type);
      caller.receive(RpcReply.parse(structuredClone(reply)));
    },
    ...options,
  });
  const caller = new RpcCaller({
    schemas,
    errorClass: Refused,
    send: (request) => server.receive(RpcRequest.parse(structuredClone(request))),
  });
  return { caller, server, replies };
}

/** Like `connect`, with a handler whose calls the test ends by hand. */
function connectHeld(options) {
  const calls = [];
  const hold = (input, context) =>
    new Promise((resolve) => calls.push({ input, resolve, ...context }));
  return { calls, ...connect(hold, options) };
}

test('calls that overlap each get their own progress and result', async () => {
  const { caller, calls } = connectHeld();
  const seen = [[], []];
  const results = seen.map((own, at) =>
    caller.call('count', at, { onProgress: (step) => own.push(step) }),
  );
  for (const { input, onProgress, resolve } of calls.toReversed()) {
    onProgress(input + 10);
    resolve(`done ${input}`);
  }
  expect(await Promise.all(results)).toEqual(['done 0', 'done 1']);
  expect(seen).toEqual([[10], [11]]);
  expect(caller.isIdle).toBe(true);
});

test('a call reaches its handler, and progress its caller, without waiting for a tick', () => {
  const onProgress = vi.fn();
  const { caller } = connect((input, context) => {
    context.onProgress(input);
    return 'done';
  });
  void caller.call('count', 7, { onProgress });
  expect(onProgress).toHaveBeenCalledWith(7);
});

test("what a handler throws arrives as an error of the caller's class", async () => {
  const { caller } = connect(() => {
    throw new Error('Too many.');
  });
  await expect(caller.call('count', 1)).rejects.toStrictEqual(new Refused('Too many.'));
});

test('a wrong input or an unknown method is refused before any handler runs', async () => {
  const { caller, calls } = connectHeld();
  await expect(caller.call('count', 'three')).rejects.toThrow(Refused);
  await expect(caller.call('toString', 1)).rejects.toThrow('There is no method "toString".');
  expect(calls).toEqual([]);
});

test('a wrong output or progress report fails the call, and stops its handler', async () => {
  await expect(connect(() => 5).caller.call('count', 1)).rejects.toThrow(z.ZodError);
  const { caller, calls } = connectHeld();
  const result = caller.call('count', 1, { onProgress: vi.fn() });
  calls[0].onProgress('half');
  await expect(result).rejects.toThrow(z.ZodError);
  expect(calls[0].signal.aborted).toBe(true);
});

test('a guard that throws refuses the call', async () => {
  const { caller, calls } = connectHeld({ guard: () => Promise.reject(new Error('Locked.')) });
  await expect(caller.call('count', 1)).rejects.toThrow('Locked.');
  expect(calls).toEqual([]);
});

test('a cancelled call rejects at once, its handler is told, and nothing more is sent', async () => {
  const { caller, calls, replies } = connectHeld();
  const controller = new AbortController();
  const result = caller.call('count', 1, { signal: controller.signal });
  controller.abort(new Error('Never mind.'));
  await expect(result).rejects.toThrow('Never mind.');
  expect(calls[0].signal.aborted).toBe(true);
  calls[0].onProgress(1);
  calls[0].resolve('late');
  await nextTick();
  expect(replies).toEqual([]);
});

test('a call whose signal has already fired is not sent', async () => {
  const { caller, calls } = connectHeld();
  await expect(caller.call('count', 1, { signal: AbortSignal.abort() })).rejects.toThrow('aborted');
  expect(calls).toEqual([]);
});

test('a finished call leaves no listener on its signal', async () => {
  const { signal } = new AbortController();
  await connect(() => 'done').caller.call('count', 1, { signal });
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('a serial server answers each call before it starts the next, and skips a cancelled one', async () => {
  const { caller, calls, replies } = connectHeld({ serial: true });
  const controller = new AbortController();
  void caller.call('count', 1);
  const skipped = caller.call('count', 2, { signal: controller.signal });
  void caller.call('count', 3);
  controller.abort();
  await expect(skipped).rejects.toThrow('aborted');
  await nextTick();
  expect(calls.map(({ input }) => input)).toEqual([1]);
  calls[0].resolve('done');
  await nextTick();
  expect(replies).toEqual(['rpc_result']);
  expect(calls.map(({ input }) => input)).toEqual([1, 3]);
});

test('when the server goes, every open call rejects, and a late reply answers no later call', async () => {
  const { caller, calls } = connectHeld();
  const open = [caller.call('count', 1), caller.call('count', 2)];
  caller.rejectAll(new Error('Gone.'));
  await Promise.all(open.map((result) => expect(result).rejects.toThrow('Gone.')));
  const later = caller.call('count', 3);
  for (const { input, resolve } of calls) resolve(`done ${input}`);
  expect(await later).toBe('done 3');
});

test('when the caller goes, every handler is told, and its result is dropped', async () => {
  const { caller, server, calls, replies } = connectHeld();
  for (const input of [1, 2]) void caller.call('count', input);
  server.cancelAll();
  expect(calls.map(({ signal }) => signal.aborted)).toEqual([true, true]);
  for (const { resolve } of calls) resolve('late');
  await nextTick();
  expect(replies).toEqual([]);
});

test('the main window can send a call, but no reply that could approve a confirmation', () => {
  const accepts = (message) => FromMain.safeParse(message).success;
  expect(accepts({ type: 'rpc_call', id: 'a', method: 'files', input: {} })).toBe(true);
  expect(accepts({ type: 'rpc_result', id: 'a', output: 'once' })).toBe(false);
});
