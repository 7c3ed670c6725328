import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import { becomesTrue } from '../../lib/poll.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { argumentsOf } from '../dbus/arguments.ts';
import { Absent, type LazyBus, type Service } from '../dbus/lazy-bus.ts';
import { INSTALL_MPV_PLUGIN, mpvLacksPlugin } from './mpv-plugin.ts';

const MPRIS = 'org.mpris.MediaPlayer2';
const PREFIX = `${MPRIS}.`;
const STATUSES = ['Playing', 'Paused', 'Stopped'];
/** mpv gives a file's name as the title of a file that has none. */
const FILE_ENDING = /\.(?:mp3|flac|og[ga]|opus|m4a|wav)$/i;
/** This matches "03 ", "1-03 " and "12 - ". A bare "99 " is more likely to start a title. */
const TRACK_NUMBER = /^(?:\d-)?(?:0\d|\d\d?(?= ?[-.] ))[ ._-]+(?=\S)/;
/** A player answers a command before it has acted on it. */
const SETTLE_MS = 3000;
const OPENING_MS = 2000;

const Properties = z.object({
  PlaybackStatus: z.string(),
  Position: z.coerce.number().catch(0),
  CanGoNext: z.boolean().catch(true),
  CanGoPrevious: z.boolean().catch(true),
  CanPause: z.boolean().catch(true),
  CanPlay: z.boolean().catch(true),
  CanControl: z.boolean().catch(true),
  Metadata: z
    .object({
      'xesam:title': z.string().optional().catch(''),
      'xesam:artist': z.array(z.string()).optional().catch([]),
      'xesam:url': z.string().optional().catch(''),
      'mpris:trackid': z.string().optional().catch(''),
      'mpris:length': z.coerce.number().optional().catch(0),
    })
    .catch({}),
});

export type MediaCommand = 'Play' | 'Pause' | 'Next' | 'Previous' | 'Stop';

export interface Player {
  /** This is the end of its name on the bus. */
  name: string;
  /** It calls itself this. Chrome's name on the bus is "chromium". */
  identity: string;
  status: string;
  title: string;
  artist: string;
  url: string;
  trackId: string;
  /** It is this many microseconds into the track. */
  position: number;
  /** A stream has no length, and nor has a track that is still being opened. */
  hasLength: boolean;
  can: Record<MediaCommand, boolean>;
}

const REFUSALS: Record<MediaCommand, string> = {
  Play: 'The player has nothing to play.',
  Pause: "The player can't be paused now.",
  Next: 'There is no next track.',
  Previous: 'There is no previous track.',
  Stop: "The player doesn't let me stop it. Use its own controls.",
};

const NO_EFFECT: Record<MediaCommand, string> = {
  Play: "The player didn't start. It may have nothing to play.",
  Pause: "The player didn't pause.",
  Next: "The player didn't go to the next track.",
  Previous: "The player didn't go back.",
  Stop: "The player didn't stop.",
};

/** Controls the media players through MPRIS. */
export class Media {
  readonly #session: LazyBus;
  readonly #programs: Programs;
  #last: string | undefined;

  constructor(session: LazyBus, programs: Programs) {
    this.#programs = programs;
    this.#session = session;
  }

  /** The one that the user most likely means comes first. */
  async players(): Promise<Player[]> {
    const names = (await this.#session.names()).filter(
      (name) => name.startsWith(PREFIX) && !name.endsWith('.playerctld'),
    );
    const players = await Promise.all(
      names.map((name) => this.#describe(name.slice(PREFIX.length)).catch(() => [])),
    );
    const rank = ({ name, status }: Player): number =>
      STATUSES.indexOf(status) - (name === this.#last ? 0.5 : 0);
    return players.flat().sort((a, b) => rank(a) - rank(b));
  }

  /** Resolves once the command is seen to work. Pausing reaches everything that plays, since the user wants quiet. */
  async send(command: MediaCommand, wanted = ''): Promise<void> {
    const players = (await this.players()).filter((player) => isCalled(player, wanted));
    const [first, ...others] = players;
    if (!first) {
      const hint = (await mpvLacksPlugin(this.#programs))
        ? ` I can't see mpv without its plug-in. ${INSTALL_MPV_PLUGIN}`
        : '';
      throw new Problem(`No media player${wanted && ` named ${wanted}`} is running.${hint}`);
    }
    const also = command === 'Pause' ? others.filter(({ status }) => status === 'Playing') : [];
    const outcomes = await Promise.allSettled(
      [...also, first].map((player) => this.#carryOut(player, command)),
    );
    this.#last = first.name;
    const failure = outcomes.find((outcome) => outcome.status === 'rejected');
    if (!failure) return;
    if (outcomes.some(({ status }) => status === 'fulfilled'))
      throw new Problem("One player is paused, but another wouldn't pause.");
    throw failure.reason;
  }

  /** Sends a command to this very player, which a later "resume" then means. */
  async tell({ name }: Player, command: MediaCommand): Promise<void> {
    this.#last = name;
    await this.#at(name, `${PREFIX}Player`).call(command);
  }

  async quit({ name }: Player): Promise<void> {
    await this.#at(name, MPRIS).call('Quit');
  }

  /** Gives the arguments that a player was started with, or none where they can't be seen. */
  argumentsOf({ name }: Player): Promise<string[]> {
    return argumentsOf(this.#session, PREFIX + name);
  }

  async #carryOut(player: Player, command: MediaCommand): Promise<void> {
    if (command === 'Pause' && player.status === 'Stopped')
      throw new Problem('Nothing is playing.');
    const isSoAlready = player.status === 'Playing' ? command === 'Play' : command === 'Pause';
    if (isSoAlready) return;
    if (!player.can[command]) throw new Problem(REFUSALS[command]);
    await this.tell(player, command);
    const hasWorked = (): Promise<boolean> =>
      this.#describe(player.name).then(
        (now) => shows(command, player, now),
        // Some players close when they are stopped, or at the end of their list.
        (error: unknown) => error instanceof Absent && command !== 'Play',
      );
    if (await becomesTrue(hasWorked, SETTLE_MS)) {
      if (command === 'Next' || command === 'Previous') await this.#untilOpened(player);
      return;
    }
    // mpv says that it can always skip, and at the end of its list does nothing.
    const isAtEnd = isMpv(player) && (command === 'Next' || command === 'Previous');
    throw new Problem((isAtEnd ? REFUSALS : NO_EFFECT)[command]);
  }

  /** mpv reports another track before it has opened it, and gives no title or the wrong one until then. */
  async #untilOpened(before: Player): Promise<void> {
    if (!isMpv(before) || !before.hasLength) return;
    const isOpen = (): Promise<boolean> =>
      this.#describe(before.name).then(
        ({ hasLength, url, trackId }) =>
          hasLength && (url !== before.url || trackId === before.trackId),
        () => true,
      );
    await becomesTrue(isOpen, OPENING_MS);
  }

  async #describe(name: string): Promise<Player> {
    const [all, identity] = await Promise.all([
      this.#at(name, `${PREFIX}Player`).getAll(),
      this.#at(name, MPRIS)
        .get('Identity')
        .catch(() => ''),
    ]);
    const { Metadata: track, ...player } = Properties.parse(all);
    return {
      name,
      identity: String(identity),
      status: player.PlaybackStatus,
      title: withoutFileParts(track['xesam:title'] ?? ''),
      artist: track['xesam:artist']?.join(', ') ?? '',
      url: track['xesam:url'] ?? '',
      trackId: track['mpris:trackid'] ?? '',
      position: player.Position,
      hasLength: (track['mpris:length'] ?? 0) > 0,
      can: {
        Play: player.CanPlay,
        Pause: player.CanPause,
        Next: player.CanGoNext,
        Previous: player.CanGoPrevious,
        Stop: player.CanControl,
      },
    };
  }

  #at(name: string, part: string): Service {
    return this.#session.at({
      destination: PREFIX + name,
      path: '/org/mpris/MediaPlayer2',
      interface: part,
      timeoutMs: 2000,
    });
  }
}

/** "Google Chrome" means the player that calls itself "Chrome". */
function isCalled({ name, identity }: Player, said: string): boolean {
  const wanted = said.trim().toLowerCase();
  return (
    `${name} ${identity}`.toLowerCase().includes(wanted) ||
    wanted.split(/\s+/).includes(identity.toLowerCase())
  );
}

/** Tells whether the player's state shows that it has done what it was told. */
function shows(command: MediaCommand, before: Player, now: Player): boolean {
  if (command === 'Play') return now.status === 'Playing';
  if (command === 'Pause' || command === 'Stop') return now.status !== 'Playing';
  const trackOf = ({ trackId, url, title, artist }: Player): string =>
    trackId + url + title + artist;
  // A player that names no track can't be checked.
  if (trackOf(now) !== trackOf(before) || trackOf(before) === '') return true;
  // "Previous" often goes back to the start of the same track. For "Next", a step back is only the player's clock wavering.
  return command === 'Previous' && now.position < before.position;
}

function withoutFileParts(title: string): string {
  return FILE_ENDING.test(title) ? title.replace(FILE_ENDING, '').replace(TRACK_NUMBER, '') : title;
}

function isMpv({ name }: Player): boolean {
  return /^mpv(?:\.|$)/.test(name);
}
