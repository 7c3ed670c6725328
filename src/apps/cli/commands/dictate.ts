import { text as readAll } from 'node:stream/consumers';
import { compose } from '../../../lib/dictation/compose.ts';
import { Exit, Problem } from '../../../lib/errors.ts';
import { placesOf } from '../../../lib/places.ts';
import { formatCount } from '../../../lib/text/text.ts';
import { dictationRules } from '../../../settings/dictation.ts';
import { loadDeclarations, openSettings } from '../../../skills/declarations.ts';
import { write } from '../output.ts';

export interface DryRunOptions {
  language?: string;
  before?: string;
}

const MOST_BYTES = 1_000_000;
/** This is several times what anyone says in the longest utterance. */
const LONGEST_LINE = 10_000;

/** Prints the text that would stand in the editor if each line of stdin had been dictated. */
export async function dryRun({ language, before = '' }: DryRunOptions): Promise<void> {
  if (language !== undefined && !/^[a-z]{2,3}([-_][a-z]+)?$/i.test(language))
    throw new Problem(
      `"${language}" is not a language code. Give one such as en or de.`,
      Exit.usage,
    );
  const places = placesOf(process.env);
  const settings = openSettings(places, await loadDeclarations(places));
  await settings.load();
  const rules = dictationRules(settings.current);
  const utterances = (await readAll(limitedInput())).split('\n');
  const tooLong = utterances.findIndex(({ length }) => length > LONGEST_LINE);
  if (tooLong >= 0)
    throw new Problem(
      `Line ${tooLong + 1} is longer than ${formatCount(LONGEST_LINE)} characters. Split it into shorter lines.`,
      Exit.invalidFile,
    );
  const text =
    before + compose(utterances, { ...rules, language: language ?? rules.language }, before).text;
  write(text === '' ? '' : `${text}\n`);
}

async function* limitedInput(): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MOST_BYTES)
      throw new Problem(
        `The input is longer than ${formatCount(MOST_BYTES)} bytes. Give it in parts.`,
        Exit.invalidFile,
      );
    yield chunk;
  }
}
