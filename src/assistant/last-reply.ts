import type { WrittenAnswer } from './jobs/answer.ts';
import type { LiveConversation } from './live-conversation.ts';

/** Knows what Jarvis said last, which is a reply in the conversation or the announcement of a job. */
export class LastReply {
  readonly #live: Pick<LiveConversation, 'lastAnswer'>;
  #announcement: { said: WrittenAnswer; after: string | undefined } | undefined;

  constructor(live: Pick<LiveConversation, 'lastAnswer'>) {
    this.#live = live;
  }

  get(): WrittenAnswer | undefined {
    const answer = this.#live.lastAnswer();
    const announcement = this.#announcement;
    return announcement && announcement.after === answer?.text ? announcement.said : answer;
  }

  /** The announcement stands until the conversation has another answer. */
  announced(said: WrittenAnswer): void {
    this.#announcement = { said, after: this.#live.lastAnswer()?.text };
  }

  forgetAnnouncement(): void {
    this.#announcement = undefined;
  }
}
