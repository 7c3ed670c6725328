// Has a model call a made-up tool. The requests hold nothing of the user's.
import { callsOf, type Message } from 'agent-harness';
import { LESSON, LESSON_RULES, requestText, userSays } from '../../master/llm/lesson.ts';
import type { GuidedRequest, OpenModel } from '../../master/llm/port.ts';

const REQUEST = 'Switch on the lamp in the kitchen.';
const LAMP = {
  name: 'switch_on_lamp',
  description: 'Switches on the lamp in a room.',
  inputSchema: { type: 'object', properties: { room: { type: 'string' } }, required: ['room'] },
};

const PLAIN: GuidedRequest = {
  system: [{ key: 'role', text: 'Use your tool to do what is asked, then answer in one word.' }],
  tools: [LAMP],
  messages: [userSays(REQUEST)],
  // This leaves room for a model that thinks first.
  maxTokens: 2000,
};

const examples = [{ request: 'Switch on the lamp in the hall.', input: { room: 'hall' } }];
/** An embedded model is asked as it is in a turn: after the lesson, and with an example of the tool. */
const TAUGHT: GuidedRequest = {
  system: [{ key: 'lesson', text: LESSON_RULES }],
  tools: [],
  unlisted: [LAMP],
  messages: [...LESSON, userSays(requestText([{ ...LAMP, examples }], REQUEST))],
  maxTokens: 60,
  oneCall: true,
  mustChoose: true,
};

/** The result is sent back too, since that is the request which some services refuse. */
export async function callsATool(model: OpenModel, signal: AbortSignal): Promise<boolean> {
  const request = model.hasGrammar ? TAUGHT : PLAIN;
  const streaming = { signal, onText: () => undefined };
  const { content } = await model.complete(request, streaming);
  const calls = callsOf(content);
  const isRight = calls.some(
    ({ name, input }) => name === LAMP.name && /kitchen/i.test(JSON.stringify(input)),
  );
  // An embedded model has no server that could refuse the result.
  if (!isRight || model.hasGrammar) return isRight;
  const results = calls.map(({ id }): Message => ({
    role: 'tool',
    callId: id,
    status: 'ok',
    text: 'It is on.',
    untrusted: false,
  }));
  const call: Message = { role: 'assistant', content, final: false, untrusted: false };
  const next = {
    ...request,
    messages: [...request.messages, call, ...results],
  };
  await model.complete(next, streaming);
  return true;
}
