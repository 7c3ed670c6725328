import { Exit, Problem } from '../../../lib/errors.ts';
import { showControls } from '../../../lib/text/text.ts';
import { RemoteJarvis } from '../../daemon/dbus-client.ts';
import { print, printJson, tell, type Format } from '../output.ts';

export type DictationAction = 'list' | 'copy' | 'type' | 'clear';

/** The dictations are numbered from 1, which is the latest. */
export async function dictations(
  action: DictationAction,
  number: string,
  { json }: Format,
): Promise<void> {
  using remote = await RemoteJarvis.connect();
  if (action === 'clear') {
    await remote.query({ type: 'clear_dictations' });
    return;
  }
  const recent = await remote.query({ type: 'dictations' });
  if (action !== 'list') {
    const id = recent[Number(number) - 1]?.id;
    if (!id)
      throw new Problem(
        `There is no dictation ${number}. "jarvis dictations" lists them.`,
        Exit.usage,
      );
    await remote.query({ type: 'reuse_dictation', id, how: action });
  } else if (json)
    printJson(recent.map(({ at, text }, index) => ({ number: index + 1, at, text })));
  else if (recent.length === 0) tell('There are no recent dictations.');
  else
    for (const [index, { text }] of recent.entries())
      print(`${index + 1}  ${showControls(text.replace(/\s+/g, ' '))}`);
}
