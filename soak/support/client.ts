import { onTestFinished } from 'vitest';
import { Bus } from '../../src/platform/dbus/bus.ts';
import {
  ASSISTANT_INTERFACE,
  BUS_NAME,
  CLIENT_INTERFACE,
  OBJECT_PATH,
} from '../../src/protocol/dbus.ts';

const at = (name) => ({
  destination: BUS_NAME,
  path: OBJECT_PATH,
  interface: name,
  timeoutMs: 120_000,
});
const SIGNALS = [
  'TurnStarted',
  'ReplyDelta',
  'ConfirmationRequested',
  'ToolStarted',
  'ToolFinished',
  'TurnFinished',
];

/** A program on the bus, which outlasts any one Jarvis. */
export async function connect({ env }) {
  const bus = await Bus.session(env.DBUS_SESSION_BUS_ADDRESS);
  onTestFinished(() => bus.close());
  const listeners = new Set();
  const tell = (name) => (body) => listeners.forEach((listener) => listener(name, ...body));
  for (const name of SIGNALS) await bus.watch(at(ASSISTANT_INTERFACE), name, tell(name));
  await bus.watch(at('org.freedesktop.DBus.Properties'), 'PropertiesChanged', tell('Changed'));

  const call = async (member, ...texts) =>
    (
      await bus.call(
        at(member === 'Query' ? CLIENT_INTERFACE : ASSISTANT_INTERFACE),
        member,
        's'.repeat(texts.length),
        ...texts,
      )
    )[0];
  const on = (listener) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  return {
    call,
    on,
    query: async (query) => JSON.parse(await call('Query', JSON.stringify(query))),
    /** A whole turn. */
    async ask(text) {
      const finished = Promise.withResolvers();
      const asking = call('Ask', text);
      const off = on(async (name, turn, outcome, reply) => {
        if (name === 'TurnFinished' && turn === (await asking))
          finished.resolve({ outcome, reply });
      });
      await asking;
      return finished.promise.finally(off);
    },
  };
}

export const isResult = ({ messages }) =>
  messages.at(-1).content.some(({ type }) => type === 'tool_result');
