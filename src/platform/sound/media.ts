import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import type { LazyBus, Service } from '../dbus/lazy-bus.ts';

const PREFIX = 'org.mpris.MediaPlayer2.';
const STATUSES = ['Playing', 'Paused', 'Stopped'];

const Properties = z.object({
  PlaybackStatus: z.string(),
  Metadata: z
    .object({
      'xesam:title': z.string().catch(''),
      'xesam:artist': z.array(z.string()).catch([]),
    })
    .prefault({ 'xesam:title': '', 'xesam:artist': [] }),
});

export interface Player {
  name: string;
  status: string;
  title: string;
  artist: string;
}

export type MediaCommand = 'Play' | 'Pause' | 'Next' | 'Previous' | 'Stop';

/** Controls the media players through MPRIS. */
export class Media {
  readonly #session: LazyBus;
  #last: string | undefined;

  constructor(session: LazyBus) {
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

  /** Pausing reaches everything that plays, since the user wants quiet. */
  async send(command: MediaCommand, wanted = ''): Promise<void> {
    const players = (await this.players()).filter(({ name }) =>
      name.toLowerCase().includes(wanted.toLowerCase()),
    );
    const [first, ...others] = players;
    if (!first)
      throw new Problem(
        `No media player${wanted && ` named ${wanted}`} is running. It needs MPRIS, which for mpv is the package mpv-mpris.`,
      );
    this.#last = first.name;
    const also = command === 'Pause' ? others.filter(({ status }) => status === 'Playing') : [];
    for (const { name } of [first, ...also]) await this.#player(name).call(command);
  }

  async #describe(name: string): Promise<Player> {
    const { PlaybackStatus: status, Metadata: track } = Properties.parse(
      await this.#player(name).getAll(),
    );
    return { name, status, title: track['xesam:title'], artist: track['xesam:artist'].join(', ') };
  }

  #player(name: string): Service {
    return this.#session.at({
      destination: PREFIX + name,
      path: '/org/mpris/MediaPlayer2',
      interface: `${PREFIX}Player`,
      timeoutMs: 2000,
    });
  }
}
