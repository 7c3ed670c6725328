import type { ToAudio } from '../../protocol/pages.ts';
import type { AudioCommand } from '../../protocol/shell-channel.ts';

/** About ten spoken turns open this many streams. */
export const MAX_STREAMS = 40;

/** Tracks what the audio page is doing and how many streams it has opened, from the messages that it is sent. */
export class AudioUse {
  #listening = false;
  #prompt = true;
  #paused = false;
  #streams = 0;

  get needsReplacing(): boolean {
    return this.#streams >= MAX_STREAMS;
  }

  get listening(): boolean {
    return this.#listening;
  }

  /** While only the wake word is awaited, the page can be replaced without anyone noticing. */
  get hearsRequest(): boolean {
    return this.#listening && this.#prompt;
  }

  follow(message: ToAudio): void {
    if (message.type === 'open_microphone') this.#listening = true;
    else if (message.type === 'close_microphone') this.#listening = false;
    else if (message.type === 'pace') this.#prompt = message.prompt;
    else if (message.type === 'pause') this.#paused = message.paused;
    if (opensStream(message)) this.#streams++;
  }

  /** These commands bring a new page to the state that this one is in. */
  commandsToRestore(): AudioCommand[] {
    return [
      { type: 'pace', prompt: this.#prompt },
      { type: 'pause', paused: this.#paused },
      { type: this.#listening ? 'open_microphone' : 'close_microphone' },
    ];
  }

  pageReplaced(): void {
    this.#streams = 0;
  }
}

function opensStream(message: ToAudio): boolean {
  // A prompt pace starts the echo canceller, and the page's only method plays a sound.
  return message.type === 'pace'
    ? message.prompt
    : ['open_microphone', 'rpc_call', 'cue'].includes(message.type);
}
