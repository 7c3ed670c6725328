import { Problem } from '../../lib/errors.ts';

/** The recogniser heard speech and could only guess at it, as happens with a language that it doesn't know. */
export class UnclearSpeech extends Problem {
  constructor(language: string) {
    const name = String(new Intl.DisplayNames('en', { type: 'language' }).of(language));
    super(
      `I couldn't make that out. If it wasn't ${name}, choose your language in Settings, under Voice.`,
    );
  }
}
