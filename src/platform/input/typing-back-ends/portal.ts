import type { Programs } from '../../../lib/processes/programs.ts';
import { isWayland } from '../../detect.ts';
import { ScreenLocked } from '../../x11/guard.ts';
import type { KeyboardParts, TypingBackEnd } from './back-end.ts';
import { RemoteDesktop } from '../remote-desktop.ts';

const [CONTROL, V] = [0xffe3, 0x76];

export function portalTyping(parts: KeyboardParts): TypingBackEnd {
  const { session, tokenFile } = parts;
  let starting: Promise<RemoteDesktop> | undefined;
  return {
    suits: isWayland,
    async type(text, checkLock) {
      try {
        starting ??= RemoteDesktop.start(session, { screen: false, tokenFile });
        const remote = await starting;
        for (const chord of await chordsFor(text, parts)) {
          await checkLock();
          await remote.chord(chord);
        }
      } catch (error) {
        // The desktop may have closed the session, so the next dictation starts a new one.
        if (!(error instanceof ScreenLocked)) starting = undefined;
        throw error;
      }
    },
  };
}

/** The portal silently drops what the layout lacks. So only what every Latin layout has is typed, and the rest is pasted. */
export async function chordsFor(
  text: string,
  { programs, clipboard }: Pick<KeyboardParts, 'programs' | 'clipboard'>,
): Promise<number[][]> {
  if (/^[ -Za-z]*$/.test(text) && (await layoutIsLatin(programs)))
    return Array.from(text, (char) => [char.charCodeAt(0)]);
  await clipboard.write(text);
  return [[CONTROL, V]];
}

/** GNOME's first source is the one in use. KDE types any keysym whatever the layout. */
async function layoutIsLatin(programs: Programs): Promise<boolean> {
  const sources = await programs
    .output('gsettings', 'get', 'org.gnome.desktop.input-sources', 'mru-sources')
    .catch(() => '');
  return !/^\[\('(ibus'|xkb', '(ru|ua|by|bg|rs|mk|kz|gr|il|ara|ir|th|in|am|ge)\b)/.test(sources);
}
