import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { onTestFinished } from 'vitest';
import { run } from './processes.ts';

/** Has ffmpeg write a tone to each file, with its tags, in the format that its ending names. */
export async function writeMusic(home, files, seconds = 1) {
  const outputs = Object.entries(files).flatMap(([name, tags]) => {
    mkdirSync(dirname(home.path(name)), { recursive: true });
    const metadata = Object.entries(tags).flatMap((tag) => ['-metadata', tag.join('=')]);
    return [...metadata, home.path(name)];
  });
  const tone = ['-f', 'lavfi', '-i', `sine=duration=${seconds}:sample_rate=8000`];
  await run('ffmpeg', ['-v', 'error', '-y', ...tone, ...outputs]);
}

/** Looks at the players on a test desktop's bus from outside Jarvis, and closes them after the test, since they outlive it. */
export function watchPlayers({ tool }) {
  const send = (name, path, ...call) =>
    tool('gdbus', 'call', '--session', '-d', name, '-o', path, '-m', ...call);
  const onBus = (method, ...args) =>
    send('org.freedesktop.DBus', '/', `org.freedesktop.DBus.${method}`, ...args);
  const names = async () => (await onBus('ListNames')).match(/org\.mpris\.[^']+/g) ?? [];
  const tell = (name, ...call) => send(name, '/org/mpris/MediaPlayer2', ...call);
  onTestFinished(async () => {
    for (const name of await names())
      await tell(name, 'org.mpris.MediaPlayer2.Quit').catch(() => undefined);
    while ((await names()).length > 0);
  });
  return {
    pid: async () =>
      /\d+(?=,)/.exec(await onBus('GetConnectionUnixProcessID', (await names())[0]))[0],
    /** Gives each player's status and title, such as "Playing So What". */
    async all() {
      const describe = async (name) => {
        const all = await tell(
          name,
          'org.freedesktop.DBus.Properties.GetAll',
          'org.mpris.MediaPlayer2.Player',
        );
        const valueOf = (key) => new RegExp(`'${key}': <'(.*?)'>`).exec(all)?.[1];
        return `${valueOf('PlaybackStatus')} ${valueOf('xesam:title')}`;
      };
      return (await Promise.all((await names()).map(describe))).sort();
    },
  };
}
