import {
  CALL_TOOL,
  toolsFound,
  type Message,
  type ModelRequest,
  type Section,
  type ToolSpec,
  type UserPart,
} from 'agent-harness';

/** An example is one exchange in which a tool is used. It must say nothing about the user. */
export interface CallExample {
  request: string;
  tool: string;
  input: object;
  result: string;
  reply: string;
}

/** The guide says what a small model is shown. It goes by name, since a stored conversation's tools carry no traits. */
export interface SmallModelGuide {
  /** Only these are listed. The rest are reached through find_tools, or are instant commands. */
  tools: readonly string[];
  /** Small models learn more from an example than from any instruction. */
  examples: readonly CallExample[];
  /** Gives the short form of a section of the prompt, which may be empty. */
  shorten: (section: Section) => string;
}

/** A small model that goes on for longer is repeating itself. */
const MAX_REPLY_TOKENS = 600;

/** Cuts a request down to a short prompt, and a few tools with only their required inputs. */
export function trimForSmallModel(request: ModelRequest, guide: SmallModelGuide): ModelRequest {
  const isListed = ({ name }: ToolSpec): boolean =>
    name === 'find_tools' || guide.tools.includes(name);
  const known = new Map(
    [...toolsFound(request.messages), ...request.tools].map((tool) => [tool.name, tool]),
  );
  return {
    system: request.system
      .map((section) => ({ key: section.key, text: guide.shorten(section) }))
      .filter(({ text }) => text !== ''),
    tools: [...request.tools.filter(isListed).map(withRequiredInputsOnly), CALL_TOOL],
    unlisted: [...known.values()].filter((tool) => !isListed(tool) && tool.name !== CALL_TOOL.name),
    messages: [
      ...exampleMessages(guide.examples),
      ...request.messages.map((message) => trimMessage(message, guide)),
    ],
    maxTokens: Math.min(request.maxTokens, MAX_REPLY_TOKENS),
  };
}

function withRequiredInputsOnly({ name, description, inputSchema }: ToolSpec): ToolSpec {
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

function trimMessage(message: Message, guide: SmallModelGuide): Message {
  // Another model's count is of a longer prompt, and this one's overflow is caught by its provider.
  if (message.role === 'assistant') return { ...message, tokens: undefined };
  if (message.role === 'tool') return message;
  return { ...message, content: message.content.map((part) => noteInBrackets(part, guide)) };
}

/** Small models answer tags with tags, so notes go in brackets. */
function noteInBrackets(part: UserPart, { shorten }: SmallModelGuide): UserPart {
  if (part.type !== 'note') return part;
  const text =
    part.text === part.section?.text
      ? shorten(part.section) || `${part.section.key} is done with.`
      : part.text;
  return { type: 'text', text: `(${text})` };
}

/** Exchanges with no call are mixed in, or the model would learn to call a tool every time. */
function exampleMessages(examples: readonly CallExample[]): Message[] {
  const [first = [], ...others] = examples.map((one) =>
    exchange(one.request, one.reply, callMessages(one)),
  );
  return [
    ...first,
    ...exchange('How many days are in a week?', 'Seven.'),
    ...others.flat(),
    ...exchange('Thanks!', "You're welcome."),
  ];
}

function exchange(request: string, reply: string, between: Message[] = []): Message[] {
  return [
    {
      role: 'user',
      content: [{ type: 'text', text: `(An example.)\n${request}` }],
      untrusted: false,
    },
    ...between,
    { role: 'assistant', content: [{ type: 'text', text: reply }], final: true, untrusted: false },
  ];
}

function callMessages({ tool: name, input, result }: CallExample): Message[] {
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
