import type { AudioCommand, AudioReport } from '../../protocol/shell-channel.ts';

/** About ten spoken turns. */
export const WORN_AT = 40;

/** What the audio page is doing and how much it has done, as its messages show. */
export class AudioUse {
  readonly #playing = new Set<number>();
  #listening = false;
  #prompt = true;
  #paused = false;
  #streams = 0;

  get worn(): boolean {
    return this.#streams >= WORN_AT;
  }

  get listening(): boolean {
    return this.#listening;
  }

  /** Whether it plays, or listens for more than the wake word. */
  get busy(): boolean {
    return this.#playing.size > 0 || (this.#listening && this.#prompt);
  }

  follow(message: AudioCommand | AudioReport): void {
    if (message.type === 'open_microphone') this.#listening = true;
    else if (message.type === 'close_microphone') this.#listening = false;
    else if (message.type === 'pace') this.#prompt = message.prompt;
    else if (message.type === 'pause') this.#paused = message.paused;
    else if (message.type === 'play') this.#playing.add(message.id);
    else if (message.type === 'played') this.#playing.delete(message.id);
    if (opensStream(message)) this.#streams++;
  }

  /** What brings a new page to where this one is. */
  standingOrders(): AudioCommand[] {
    return [
      { type: 'pace', prompt: this.#prompt },
      { type: 'pause', paused: this.#paused },
      { type: this.#listening ? 'open_microphone' : 'close_microphone' },
    ];
  }

  renewed(): void {
    this.#playing.clear();
    this.#streams = 0;
  }
}

function opensStream(message: AudioCommand | AudioReport): boolean {
  // A prompt pace starts the echo canceller.
  return message.type === 'pace'
    ? message.prompt
    : ['open_microphone', 'play', 'cue'].includes(message.type);
}
