import type { Source } from '../../protocol/events.ts';
import { DEFAULT_NAME } from '../../protocol/constants.ts';
import { type Named } from '../../services/workspace/identity.ts';
import type { Workspace } from '../../services/workspace/workspace.ts';
import { expectsAnswer } from '../routing/answers.ts';
import { talkAnswerIn, type TalkAnswer } from './answers.ts';

/** After this long, a single word is no longer taken for a name. */
const ANSWER_WITHIN_MS = 300_000;
/** Someone who has passed over a question this often is left alone until the next start. */
const MAX_REMINDERS = 2;

const QUESTIONS = {
  user: 'What should I call you?',
  assistant: `Would you like to give me another name, or shall I stay ${DEFAULT_NAME}?`,
};
const ASKED_AGAIN = {
  user: 'What should I call you?',
  assistant: 'What would you like to call me?',
};
const REMINDERS = {
  user: 'By the way, what should I call you?',
  assistant: `By the way, would you like to give me another name, or shall I stay ${DEFAULT_NAME}?`,
};

export interface FirstTalkParts {
  workspace: Pick<
    Workspace,
    'name' | 'refreshName' | 'userName' | 'awaitsFirstTalk' | 'endFirstTalk'
  >;
  /** The talk ends by inviting the user to make this request. */
  firstRequest: string | undefined;
}

type Names = Record<Named, string | undefined>;

/**
 * Gets to know a new user by asking for two names. It follows a script and needs no model, so it works
 * while one is downloading. The names are saved by a tool, and the files then show how far the talk has come.
 */
export class FirstTalk {
  readonly #parts: FirstTalkParts;
  readonly #skipped = new Set<Named>();
  /** A person reads the replies to these, so a reminder can follow them. This is undefined until the talk has begun. */
  #sources: Source[] | undefined;
  #names: Names = { user: undefined, assistant: undefined };
  #asking: Named | undefined;
  #lastNamed: Named | undefined;
  #spokeAt = -Infinity;
  #reminders = 0;

  constructor(parts: FirstTalkParts) {
    this.#parts = parts;
  }

  /** Gives the question that waits for an answer, if the talk is going on. */
  get question(): string | undefined {
    return this.#asking && QUESTIONS[this.#asking];
  }

  /** Starts the talk, or takes it up again. Gives its greeting, or nothing when there is nothing left to ask. */
  async begin(sources: Source[]): Promise<string | undefined> {
    const { workspace } = this.#parts;
    if (!(await workspace.awaitsFirstTalk())) return undefined;
    this.#sources = sources;
    this.#names = await this.#readNames();
    const question = await this.#askNext();
    const { user } = this.#names;
    const hello = user ? `Hello again, ${user}.` : `Hello, I'm ${workspace.name}.`;
    return question && `${hello} ${question}`;
  }

  /** The user's next words are meant as an answer, however long ago the question was put. */
  expectAnswer(): void {
    this.#spokeAt = Date.now();
  }

  /** It changes nothing, since the voice also routes words that turn out to be half a request. */
  answerIn(text: string): TalkAnswer | undefined {
    if (Date.now() - this.#spokeAt > ANSWER_WITHIN_MS) return undefined;
    const { name: assistant } = this.#parts.workspace;
    return talkAnswerIn(text, { asking: this.#asking, lastNamed: this.#lastNamed, assistant });
  }

  /** Gives the reply to an answer that holds no name. */
  async replyTo(answer: Exclude<TalkAnswer, { kind: 'name' }>): Promise<string> {
    this.#lastNamed = undefined;
    if (answer.kind === 'ask again') {
      this.#asking = answer.who;
      this.expectAnswer();
      return ASKED_AGAIN[answer.who];
    }
    const agreed =
      this.#asking === 'assistant' ? `${this.#parts.workspace.name} it is.` : 'No problem.';
    if (this.#asking) this.#skipped.add(this.#asking);
    return `${agreed} ${(await this.#askNext()) ?? this.#closing}`;
  }

  /** Gives what is added to a reply so that the talk goes on, if anything. Any turn may have saved a name. */
  async wordsAfter(reply: string, source: Source): Promise<string | undefined> {
    if (!this.#sources) return undefined;
    const [before, asked] = [this.#names, this.#asking];
    const names = (this.#names = await this.#readNames());
    const changed = (['assistant', 'user'] as const).find((who) => names[who] !== before[who]);
    this.#lastNamed = changed && names[changed] ? changed : undefined;
    if (!asked || !(await this.#parts.workspace.awaitsFirstTalk())) {
      this.#asking = undefined;
      return undefined;
    }
    if (changed ?? names[asked]) return (await this.#askNext()) ?? this.#closing;
    // The user has just heard the question again, as after "Say that again".
    if (reply.toLowerCase().includes(QUESTIONS[asked].toLowerCase())) return undefined;
    if (!this.#sources.includes(source)) return undefined;
    if (expectsAnswer(reply) || this.#reminders >= MAX_REMINDERS) {
      this.#spokeAt = -Infinity;
      return undefined;
    }
    this.#reminders++;
    this.expectAnswer();
    return REMINDERS[asked];
  }

  /** Ends the talk for good, whatever is still unanswered. */
  async end(): Promise<void> {
    this.#asking = undefined;
    await this.#parts.workspace.endFirstTalk();
  }

  get #closing(): string {
    const { firstRequest } = this.#parts;
    const invitation = firstRequest ? ` Now try asking me, "${firstRequest}"` : '';
    return `That's all I wanted to know.${invitation}`;
  }

  /** Gives the next question, or ends the talk. */
  async #askNext(): Promise<string | undefined> {
    this.#asking = (['user', 'assistant'] as const).find(
      (who) => this.#names[who] === undefined && !this.#skipped.has(who),
    );
    this.#reminders = 0;
    this.expectAnswer();
    if (!this.#asking) await this.end();
    return this.question;
  }

  /** Gives the names that the user has chosen. */
  async #readNames(): Promise<Names> {
    const { workspace } = this.#parts;
    const [user] = await Promise.all([workspace.userName(), workspace.refreshName()]);
    return { user, assistant: workspace.name === DEFAULT_NAME ? undefined : workspace.name };
  }
}
