import {
  CALL_TOOL,
  callsOf,
  FIND_TOOLS,
  innerCall,
  readResult,
  systemText,
  toolsFound,
  userWords,
  type Message,
  type Model,
  type ModelRequest,
  type Section,
  type ToolSpec,
  type UserMessage,
  type UserPart,
} from 'agent-harness';
import { borrowedWords } from './borrowed-words.ts';
import {
  LESSON,
  LESSON_RULES,
  modelCalls,
  modelSays,
  nextStepText,
  requestText,
  userSays,
} from './lesson.ts';
import { firstSentence, offerText, type MakeOffer, type Offer } from './offer.ts';
import { NO_TOOL } from './plain-chat.ts';
import type { GuidedRequest } from './port.ts';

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
  /** A server lets its model call only what is listed, so it is listed these, and calls the rest through call_tool. */
  tools: readonly string[];
  /** These show a server's model the listed tools in use. */
  examples: readonly CallExample[];
  /** Gives the short form of a section of the prompt, which may be empty. */
  shorten: (section: Section) => string;
  /** Whether a shortened section is the program's own, with nothing in it that the user said or wrote. */
  isFixed: (section: Section) => boolean;
  /** Takes the date and the time out of a request's note. */
  withoutClock: (note: string) => string;
  offer: MakeOffer;
}

/** A small model that goes on for longer is repeating itself. */
const MAX_REPLY_TOKENS = 600;
const LONGEST_SPOKEN_ERROR = 300;
const LATEST_MESSAGES = 6;
const ABOUT_TIME =
  /\b(time|date|days?|today|tomorrow|yesterday|tonight|now|when|until|since|weeks?|months?|years?|old|ago|long|late)\b/i;

/** Fits requests to a small model: a short prompt that never changes, and a few tools that come with each request. */
export class SmallModel {
  readonly #guide: SmallModelGuide;
  /** A request keeps its offer, so that the prompt only ever grows at its end. */
  readonly #offers = new WeakMap<Message, Offer>();

  constructor(guide: SmallModelGuide) {
    this.#guide = guide;
  }

  readonly prepare: NonNullable<Model['prepare']> = async (history, reach, signal) => {
    let previous: string | undefined;
    for (const [index, message] of history.entries()) {
      if (!isRequest(message)) continue;
      const text = userWords([message]).join('\n');
      if (!this.#offers.has(message) && !wasAnsweredWithNoModel(message, history[index + 1]))
        this.#offers.set(message, await this.#guide.offer({ ...reach, text, previous }, signal));
      previous = text;
    }
  };

  /** A model that took another tool than the likeliest may only be getting ready for the real step. */
  readonly endsWithReply: NonNullable<Model['endsWithReply']> = (call, history) => {
    const offer = this.#latestOffer(history);
    return (
      offer !== undefined && offer.takesOneCall && offer.tools[0]?.name === innerCall(call).name
    );
  };

  /** This is for a model that Jarvis holds to a grammar, and which can therefore call a tool that isn't listed. */
  viewWithGrammar(request: ModelRequest): GuidedRequest {
    const { isFixed } = this.#guide;
    const sections = this.#shortened(request.system);
    // What the user wrote comes after the lesson, so that all before it can be kept on disk.
    const hasFixedStart = sections.some(isFixed);
    const personal = hasFixedStart ? sections.filter((section) => !isFixed(section)) : [];
    const offer = this.#latestOffer(request.messages);
    const messages = this.#withOffers(this.#withChoices(request.messages), requestText);
    return {
      system: [
        ...sections.filter((section) => !personal.includes(section)),
        { key: 'lesson', text: LESSON_RULES },
      ],
      tools: request.tools.filter(({ name }) => name === FIND_TOOLS),
      unlisted: callableTools(request, sections, offer),
      messages: [
        ...LESSON,
        ...(personal.length > 0
          ? [
              userSays(`(The examples are over.)\n${systemText({ system: personal })}`),
              modelSays('Understood.'),
            ]
          : []),
        ...messages,
      ],
      maxTokens: Math.min(request.maxTokens, MAX_REPLY_TOKENS),
      fixedMessages: hasFixedStart ? LESSON.length : undefined,
      oneCall: offer?.takesOneCall,
      // Left to choose, a small model searches for a tool again and again when it is only asked to talk.
      wordsOnly: offer?.tools.length === 0,
      avoid: borrowedWords(offer?.tools ?? [], latestText(request.messages)),
      replyWithoutCall: offer?.tools.length ? failureIn(request.messages) : undefined,
      // Left to talk, it often says "Done." and calls nothing.
      mustChoose: Boolean(offer?.tools.length) && messages.at(-1)?.role === 'user',
    };
  }

  viewForServer(request: ModelRequest): ModelRequest {
    const { tools, examples } = this.#guide;
    const listed = request.tools.filter(({ name }) => name === FIND_TOOLS || tools.includes(name));
    return {
      system: this.#shortened(request.system),
      tools: [...listed.map(withRequiredInputsOnly), CALL_TOOL],
      messages: [
        ...exampleMessages(examples),
        ...this.#withOffers(request.messages, (offered, text) =>
          offered.length > 0
            ? `(Tools that may help. Run one that isn't listed with ${CALL_TOOL.name}.\n${offerText(offered)})\n${text}`
            : text,
        ),
      ],
      maxTokens: Math.min(request.maxTokens, MAX_REPLY_TOKENS),
    };
  }

  /** An earlier reply that took none of its offer is shown as the model wrote it. */
  #withChoices(messages: readonly Message[]): Message[] {
    return messages.map((message, index) => {
      const before = messages[index - 1];
      const wasOffered = before !== undefined && Boolean(this.#offers.get(before)?.tools.length);
      return message.role === 'assistant' && wasOffered && callsOf(message.content).length === 0
        ? { ...message, content: [{ type: 'text', text: NO_TOOL }, ...message.content] }
        : message;
    });
  }

  #latestOffer(history: readonly Message[]): Offer | undefined {
    const request = history.findLast(isRequest);
    return request && this.#offers.get(request);
  }

  #shortened(system: readonly Section[]): Section[] {
    return system
      .map((section) => ({ key: section.key, text: this.#guide.shorten(section) }))
      .filter(({ text }) => text !== '');
  }

  /** A small model stops after the first of two steps, so it is reminded of the next one. */
  #withOffers(messages: readonly Message[], word: typeof requestText): Message[] {
    let steps: string[] = [];
    return messages.flatMap((message, index): Message[] => {
      // Another model's count is of a longer prompt, and this one's overflow is caught by its provider.
      if (message.role === 'assistant') return [{ ...message, tokens: undefined }];
      if (message.role === 'user') {
        const offer = this.#offers.get(message);
        steps = offer?.steps.slice(1) ?? [];
        return [this.#trimRequest(message, offer, word)];
      }
      const next = message.status === 'ok' ? steps.shift() : undefined;
      const isLastResult = messages[index + 1]?.role !== 'tool';
      return next && isLastResult ? [message, userSays(nextStepText(next))] : [message];
    });
  }

  #trimRequest(message: UserMessage, offer: Offer | undefined, word: typeof requestText): Message {
    const { shorten, withoutClock } = this.#guide;
    const tools = offer?.tools ?? [];
    // Tools take times in the user's words, and the clock takes as long to read as the request does.
    const needsClock =
      ABOUT_TIME.test(userWords([message]).join(' ')) ||
      tools.some(({ examples }) => examples.length === 0) ||
      /\d{4}-\d\d/.test(offerText(tools));
    const words = message.content.findLast(({ type }) => type === 'text');
    const content = message.content.flatMap((part): UserPart[] => {
      // The likeliest tool is put nearest to the request, where a small model heeds it most.
      if (part === words) return [{ type: 'text', text: word(tools.toReversed(), part.text) }];
      if (part.type !== 'note') return [part];
      const note = needsClock ? part.text : withoutClock(part.text);
      const text =
        part.text === part.section?.text
          ? shorten(part.section) || `${part.section.key} is done with.`
          : note;
      // Small models answer tags with tags, so notes go in brackets.
      return text ? [{ type: 'text', text: `(${text})` }] : [];
    });
    return { ...message, content };
  }
}

function isRequest(message: Message): message is UserMessage {
  return message.role === 'user' && message.content.some(({ type }) => type === 'text');
}

/** Told that a call failed, a small model often says that it worked. The user hears the tool's own words instead. */
function failureIn(messages: readonly Message[]): string | undefined {
  const last = messages.at(-1);
  if (last?.role !== 'tool' || last.status === 'ok') return undefined;
  const isFitToSay = last.status === 'error' && last.text.length <= LONGEST_SPOKEN_ERROR;
  return isFitToSay ? last.text : "I didn't do that.";
}

/** Gives the text of the last few messages, from which a call's input should come. */
function latestText(messages: readonly Message[]): string {
  return messages
    .slice(-LATEST_MESSAGES)
    .flatMap((message) =>
      message.role === 'tool'
        ? message.text
        : message.content.flatMap((part) => (part.type === 'text' ? part.text : [])),
    )
    .join('\n');
}

/** An instant command is recorded as bare words and their answer. An offer there would teach the model to ignore offers. */
function wasAnsweredWithNoModel({ content }: UserMessage, next: Message | undefined): boolean {
  return content.length === 1 && next?.role === 'assistant' && callsOf(next.content).length === 0;
}

/** Besides the offer, the model may call what it has found, and what the prompt or an error tells it to use. */
function callableTools(
  { tools, messages }: ModelRequest,
  system: readonly Section[],
  offer: Offer | undefined,
): ToolSpec[] {
  const results = messages
    .slice(messages.findLastIndex(isRequest))
    .filter((one) => one.role === 'tool');
  const advice = [
    systemText({ system }),
    ...results.filter(({ status }) => status === 'error').map(({ text }) => text),
  ].join('\n');
  const found = toolsFound(messages);
  const callable = [
    // A name with no underscore may be there as an ordinary word.
    ...tools.filter(({ name }) => name.includes('_') && advice.includes(name)),
    ...(messages.some((one) => one.role === 'tool' && one.rest) ? [readResult] : []),
    ...(offer?.tools ?? []),
    ...found,
  ].filter(({ name }) => name !== FIND_TOOLS && !offer?.withheld.includes(name));
  return [...new Map(callable.map((tool) => [tool.name, tool])).values()];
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
    description: firstSentence(description),
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(required.map((key) => [key, bare(key)])),
      required,
    },
  };
}

/** Exchanges with no call are mixed in, or the model would learn to call a tool every time. */
function exampleMessages(examples: readonly CallExample[]): Message[] {
  const [first = [], ...others] = examples.map(({ request, tool, input, result, reply }) =>
    exchange(request, reply, modelCalls(tool, input, result)),
  );
  return [
    ...first,
    ...exchange('How many days are in a week?', 'Seven.'),
    ...others.flat(),
    ...exchange('Thanks!', "You're welcome."),
  ];
}

function exchange(request: string, reply: string, between: Message[] = []): Message[] {
  return [userSays(`(An example.)\n${request}`), ...between, modelSays(reply)];
}
