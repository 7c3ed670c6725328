import {
  CALL_TOOL,
  toolsFound,
  type Message,
  type ModelRequest,
  type ToolSpec,
  type UserPart,
} from 'agent-harness';
import { briefly } from '../../services/workspace/prompt.ts';

/** Each one more confuses a small model. The rest are reached through find_tools, or are instant commands. */
const LISTED = [
  'read_file',
  'list_files',
  'search_files',
  'write_file',
  'delete_file',
  'remember',
  'memory_search',
  'set_reminder',
  'web_search',
  'find_tools',
];

/** A small model that goes on for longer is repeating itself. */
const MAX_REPLY_TOKENS = 600;

/** Small models learn more from an example than from any instruction. None of these says anything of the user. */
const EXAMPLES: Message[] = [
  ...example('What is in my Templates folder?', 'It is empty.', [
    'list_files',
    { path: '~/Templates' },
    'The folder is empty.',
  ]),
  ...example('How many days are in a week?', 'Seven.'),
  ...example('Remember that I tried you out.', "I'll remember that.", [
    'remember',
    { text: 'I tried you out.' },
    'Remembered.',
  ]),
  ...example('What did I say about zeppelins?', 'You have not told me about them.', [
    'memory_search',
    { query: 'zeppelins' },
    'Nothing found.',
  ]),
  ...example('Thanks!', "You're welcome."),
];

/** A request as a small model can afford it: a short prompt, and few tools with only their required inputs. */
export function affordable(request: ModelRequest): ModelRequest {
  const tools = request.tools.map(lean);
  const listed = tools.filter(({ name }) => LISTED.includes(name));
  return {
    system: request.system
      .map((section) => ({ key: section.key, text: briefly(section) }))
      .filter(({ text }) => text !== ''),
    tools: [...listed, CALL_TOOL],
    unlisted: [
      ...new Map(
        [...toolsFound(request.messages), ...request.tools].map((tool) => [tool.name, tool]),
      ).values(),
    ].filter(({ name }) => ![...LISTED, CALL_TOOL.name].includes(name)),
    messages: [...EXAMPLES, ...request.messages.map(shorter)],
    maxTokens: Math.min(request.maxTokens, MAX_REPLY_TOKENS),
  };
}

function lean({ name, description, inputSchema }: ToolSpec): ToolSpec {
  const { properties = {}, required = [] } = inputSchema as {
    properties?: Record<string, object>;
    required?: string[];
  };
  const bare = (key: string): object =>
    Object.fromEntries(
      Object.entries(properties[key] ?? {}).filter(
        ([word]) => !/^(description|pattern|maxLength)$/.test(word),
      ),
    );
  return {
    name,
    description: description.replace(/\. .*/s, '.'),
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(required.map((key) => [key, bare(key)])),
      required,
    },
  };
}

function shorter(message: Message): Message {
  // Another model's count is of a longer prompt, and this one's overflow is caught by its provider.
  if (message.role === 'assistant') return { ...message, tokens: undefined };
  return message.role === 'tool' ? message : { ...message, content: message.content.map(plainer) };
}

/** Small models answer tags with tags, so notes go in brackets. */
function plainer(part: UserPart): UserPart {
  if (part.type !== 'note') return part;
  const text =
    part.text === part.section?.text
      ? briefly(part.section) || `${part.section.key} is done with.`
      : part.text;
  return { type: 'text', text: `(${text})` };
}

function example(
  request: string,
  reply: string,
  call?: [name: string, input: object, result: string],
): Message[] {
  const trusted = { untrusted: false };
  const content = [{ type: 'text' as const, text: `(An example.)\n${request}` }];
  const [name = '', input, text = ''] = call ?? [];
  const id = `example_${name}`;
  const calling: Message[] = [
    {
      role: 'assistant',
      content: [{ type: 'tool_call', id, name, input }],
      final: false,
      ...trusted,
    },
    { role: 'tool', callId: id, status: 'ok', text, ...trusted },
  ];
  return [
    { role: 'user', content, ...trusted },
    ...(call ? calling : []),
    { role: 'assistant', content: [{ type: 'text', text: reply }], final: true, ...trusted },
  ];
}
