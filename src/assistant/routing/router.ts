import type { DirectCall, TurnRequest } from '../../protocol/requests.ts';
import type { GivenName } from '../../services/workspace/name-phrases.ts';
import type { Traits } from '../../skills/api.ts';
import type { IntentContext } from '../../skills/intent.ts';
import type { TalkAnswer } from '../first-talk/answers.ts';
import { answerIn, evasionIn } from './answers.ts';
import { choiceIn } from './choices.ts';
import { STOP_INTENT, type Recognised } from './grammar.ts';
import type { InstantCommands } from './instant-commands.ts';
import type { Asked, OpenQuestion } from './open-question.ts';
import { orderToOwnSpeech, type OwnSpeech } from './own-speech.ts';
import { saidOf } from './said.ts';

/** A route says who answers a request. It is decided once, and the request carries it from then on. */
export type Route =
  | { to: 'model' }
  /** A bare "stop" or "never mind" takes no call and gets no answer. */
  | { to: 'stop' }
  /** Jarvis is to pause its own reply, or to go on with it. */
  | { to: 'pause' | 'resume' }
  /** An instant command is one call with no model. One that matched an exact rule is known to be complete. */
  | { to: 'tool'; call: DirectCall; isExact: boolean; runsBeside: boolean; endsListening: boolean }
  /** An instant command lacks something, and Jarvis asks for it. */
  | { to: 'question'; text: string; command: Recognised }
  /** The user wants time to think, or their answer settled nothing, so the question stays open. */
  | { to: 'same question'; text: string }
  /** The user has answered a question of the first talk, but given no name. */
  | { to: 'first talk'; answer: Exclude<TalkAnswer, { kind: 'name' }> };

/** Tells whether the request can run without waiting for earlier turns. */
export function runsBeside(route: Route): boolean {
  return route.to === 'tool' ? route.runsBeside : route.to !== 'model';
}

/** Tells whether nothing more can follow these words, so that a short pause ends them. */
export function isComplete(route: Route): boolean {
  return route.to === 'tool' ? route.isExact : ['stop', 'pause', 'resume'].includes(route.to);
}

/** "What is the weather?" is a new request, even after a question that any words could answer. */
const ASKS_SOMETHING =
  /^(what|who|how|where|when|why|which|is|are|do|does|will) (is|are|do|does|did|i|it|you|there|the|time|many|much)\b|^(what|which) \w+ (do|did|have) i\b|^(what|which) \w+s are\b/;

export interface RouterParts {
  commands: InstantCommands;
  openQuestion: Pick<OpenQuestion, 'get' | 'set'>;
  /** Tells whether the model has just asked the user something. Their next words are then for it. */
  modelHasAsked: () => boolean;
  /** Reads the words as an answer in the first talk, while that is going on. */
  firstTalkAnswer: (text: string) => TalkAnswer | undefined;
  callToSaveName: (given: GivenName) => DirectCall;
  ownSpeech: () => OwnSpeech;
  context: () => IntentContext;
  name: () => string;
  traitsOf: (tool: string) => Traits;
  onFault: (error: unknown) => void;
}

/** Tries the exact grammar, then the answer to an open question, then the learned router, and leaves the rest to the model. */
export class Router {
  readonly #parts: RouterParts;

  constructor(parts: RouterParts) {
    this.#parts = parts;
  }

  /** It changes nothing, since the voice also routes words that turn out to be half a request. It never rejects. */
  async route(request: TurnRequest): Promise<Route> {
    try {
      return await this.#route(request);
    } catch (error) {
      this.#parts.onFault(error);
      return { to: 'model' };
    }
  }

  /** Tells at once whether a request is likely to need no model, before it has been routed. */
  looksInstant({ text, call }: TurnRequest): boolean {
    return call !== undefined || this.#parts.commands.looksExact(text);
  }

  /** A turn has taken this route, so the next words answer its question or none. */
  follow(route: Route | undefined): void {
    const { openQuestion } = this.#parts;
    // Storing it again starts the time for the answer afresh.
    if (route?.to === 'same question') openQuestion.set(openQuestion.get());
    else openQuestion.set(route?.to === 'question' ? route.command : undefined);
  }

  async #route(request: TurnRequest): Promise<Route> {
    const { text, call, attachment, attached = [], newConversation, once } = request;
    const { commands, openQuestion, modelHasAsked, ownSpeech, name } = this.#parts;
    if (call) return this.#toTool(call, true);
    if (attachment || attached.length > 0) return { to: 'model' };
    const goesOn = !newConversation && !once;
    const open = goesOn ? openQuestion.get() : undefined;
    const settled = open && this.#evadeOrChoose(open, text);
    if (settled) return settled;
    const order = orderToOwnSpeech(saidOf(text, name()).words, ownSpeech());
    if (order) return { to: order };
    const inTalk = goesOn && !open ? this.#parts.firstTalkAnswer(text) : undefined;
    // To the exact rules, "skip" means the next track.
    if (inTalk && inTalk.kind !== 'name') return { to: 'first talk', answer: inTalk };
    const exact = await commands.exact(text);
    if (exact) return exact.intent === STOP_INTENT ? { to: 'stop' } : this.#carryOut(exact, true);
    if (inTalk) return this.#toTool(this.#parts.callToSaveName(inTalk), false);
    const answered = open && 'intent' in open && this.#fillSlot(open, text);
    if (answered) return answered;
    const isForModel = !open && goesOn && modelHasAsked();
    const learned = isForModel ? undefined : await commands.learned(text);
    return learned ? this.#carryOut(learned, false) : { to: 'model' };
  }

  /** These answers come before the exact rules, to which "wait" is a stop and "the last one" a track. */
  #evadeOrChoose(open: Asked, text: string): Route | undefined {
    const name = this.#parts.name();
    const said = saidOf(text, name);
    const evasion = evasionIn(said.words);
    if (evasion === 'wait') return { to: 'same question', text: 'Take your time.' };
    if (evasion === 'drop' || answerIn(text) === 'no') return { to: 'stop' };
    if ('intent' in open) return undefined;
    const choice = choiceIn(said.text, { ...open, request: saidOf(open.request, name).text });
    if (choice === 'unclear')
      return { to: 'same question', text: `Please choose just one. ${open.text}` };
    return choice && this.#toTool({ name: open.tool, input: choice.input }, false);
  }

  #fillSlot({ intent, slots }: Recognised, text: string): Route | undefined {
    const { commands, context, name } = this.#parts;
    const said = saidOf(text, name());
    if (ASKS_SOMETHING.test(said.words)) return undefined;
    const filled = commands.intents.get(intent)?.ask?.(slots, context())?.take(said);
    return filled && this.#carryOut({ intent, slots: { ...slots, ...filled } }, false);
  }

  #carryOut(command: Recognised, isExact: boolean): Route {
    const intent = this.#parts.commands.intents.get(command.intent);
    const context = this.#parts.context();
    const question = intent?.ask?.(command.slots, context);
    if (question) return { to: 'question', text: question.text, command };
    const call = intent?.call(command.slots, context);
    return call ? this.#toTool(call, isExact) : { to: 'model' };
  }

  #toTool(call: DirectCall, isExact: boolean): Route {
    const traits = this.#parts.traitsOf(call.name);
    const { harmless = false, runsBeside = harmless, endsListening = false } = traits;
    return { to: 'tool', call, isExact, runsBeside, endsListening };
  }
}
