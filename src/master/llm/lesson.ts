import type { Message } from 'agent-harness';
import { offerText, type OfferedTool } from './offer.ts';
import { NO_TOOL } from './plain-chat.ts';

export const LESSON_RULES = `A request may come after examples of tools. If the user wants something done or looked up that one of those tools does, call it, with the user's own words as its inputs. If they are only talking, or you know the answer, write ${NO_TOOL} and then answer.`;

export const requestText = (tools: readonly OfferedTool[], request: string): string =>
  tools.length > 0 ? `${offerText(tools)}\nRequest: ${request}` : request;

export const nextStepText = (step: string): string => `Now the next part: ${step}`;

export const userSays = (text: string): Message => ({
  role: 'user',
  content: [{ type: 'text', text }],
  untrusted: false,
});

export const modelSays = (text: string): Message => ({
  role: 'assistant',
  content: [{ type: 'text', text }],
  final: true,
  untrusted: false,
});

export function modelCalls(name: string, input: object, result: string): Message[] {
  const id = `example_${name}`;
  return [
    {
      role: 'assistant',
      content: [{ type: 'tool_call', id, name, input }],
      final: false,
      untrusted: false,
    },
    { role: 'tool', callId: id, status: 'ok', text: result, untrusted: false },
  ];
}

const tool = (name: string, request: string, input: object): OfferedTool => ({
  name,
  description: '',
  inputSchema: {},
  examples: [{ request, input }],
});

const BOOK = tool('book_court', 'Book tennis for Sunday at 2', {
  sport: 'tennis',
  when: 'Sunday at 2',
});
const TRACK = tool('track_parcel', 'Where is my sofa?', { item: 'sofa' });
const FEED = tool('feed_fish', 'Feed the fish', {});

/**
 * Shows how to use the examples that come with a request, and when not to. The tools are made up, so that the
 * lesson favours no real one and says nothing about the user.
 */
export const LESSON: readonly Message[] = [
  userSays(requestText([TRACK, BOOK], 'I fancy some squash tomorrow at half past five.')),
  ...modelCalls('book_court', { sport: 'squash', when: 'tomorrow at half past five' }, 'Booked.'),
  modelSays('Squash is booked.'),
  userSays('How many days are in a week?'),
  modelSays('Seven.'),
  userSays(requestText([FEED], 'My uncle used to keep fish.')),
  modelSays(`${NO_TOOL}\nThat sounds like a peaceful hobby.`),
  userSays(
    requestText([FEED, TRACK], 'Has the blue kettle shipped? And give the fish their dinner.'),
  ),
  ...modelCalls('track_parcel', { item: 'blue kettle' }, 'Due on Friday.'),
  userSays(nextStepText('give the fish their dinner.')),
  ...modelCalls('feed_fish', {}, 'Fed.'),
  modelSays('The kettle is due on Friday, and the fish are fed.'),
];
