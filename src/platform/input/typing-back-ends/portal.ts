import type { Programs } from '../../../lib/processes/programs.ts';
import { isWayland } from '../../../lib/detect-desktop.ts';
import { RemoteDesktop } from '../remote-desktop.ts';
import type { Check, KeyboardParts, Keys, TypingBackEnd } from './back-end.ts';

export function portalTyping({ session, tokenFile, programs }: KeyboardParts): TypingBackEnd {
  let kept: RemoteDesktop | undefined;
  return {
    suits: isWayland,
    async open() {
      // The user or a lock may have ended the session.
      await kept?.touch().catch(() => (kept = undefined));
      kept ??= await RemoteDesktop.start(session, { screen: false, tokenFile });
      return keysOf(kept, programs);
    },
  };
}

export function keysOf(remote: Pick<RemoteDesktop, 'chord'>, programs: Programs): Keys {
  const send = async (chords: number[][], check: Check): Promise<void> => {
    for (const chord of chords) {
      await check();
      await remote.chord(chord);
    }
  };
  return {
    // The portal silently drops what the layout lacks, so it types only what every Latin layout has.
    canType: async (text) => /^[ -Za-z]*$/.test(text) && (await layoutIsLatin(programs)),
    type: (text, check) =>
      send(
        Array.from(text, (char) => [char.charCodeAt(0)]),
        check,
      ),
    press: (chord, times, check) => send(Array<number[]>(times).fill(chord), check),
  };
}

/** GNOME's first source is the one in use. KDE types any keysym whatever the layout. */
async function layoutIsLatin(programs: Programs): Promise<boolean> {
  const sources = (key: string): Promise<string> =>
    programs.output('gsettings', 'get', 'org.gnome.desktop.input-sources', key).catch(() => '');
  // Until the user has switched layouts, GNOME has no list of the recent ones.
  const [first = ''] =
    /\(.*?\)/.exec(await sources('mru-sources')) ?? /\(.*?\)/.exec(await sources('sources')) ?? [];
  return !/^\('(ibus'|xkb', '(ru|ua|by|bg|rs|mk|kz|gr|il|ara|ir|th|in|am|ge)\b)/.test(first);
}
