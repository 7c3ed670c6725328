import { spawn } from 'node:child_process';
import { howToInstall, poll, type MusicPlayer, type SkillContext } from '../../src/skills/api.ts';
import { attempt, writeAtomically } from '../../src/skills/job-api.ts';
import { pathOf, urlOf } from './file-urls.ts';
import type { Track } from './track.ts';

type Desktop = Pick<SkillContext['desktop'], 'applications' | 'media' | 'programs' | 'session'>;
type Player = Awaited<ReturnType<Desktop['media']['players']>>[number];

const START_MS = 10_000;
const QUIT_MS = 3000;
/** A later Jarvis knows by this argument that the player is its own. */
const OWN_MPV = '--title=Jarvis music';
/** The user's mpv.conf still chooses the device and the volume. These override what would suit only a film. */
const MPV_OPTIONS = [
  OWN_MPV,
  '--no-terminal',
  '--no-video',
  '--force-window=no',
  '--idle=no',
  '--keep-open=no',
  '--shuffle=no',
  '--loop-file=no',
  '--resume-playback=no',
  '--save-position-on-quit=no',
  // A playlist that is named like a song could otherwise have any address fetched.
  '--access-references=no',
  // With no window, music that MPRIS can't reach could not be stopped.
  '--pause',
];

/** Starts music in a player that outlives Jarvis, and checks over MPRIS that it plays. */
export class Playback {
  readonly #desktop: Desktop;
  readonly #queueFile: string;

  constructor(desktop: Desktop, queueFile: string) {
    this.#desktop = desktop;
    this.#queueFile = queueFile;
  }

  /** Gives the track that is heard, which is a later one if the first is damaged. */
  async play(player: MusicPlayer, queue: Track[], signal: AbortSignal): Promise<Track> {
    const { media, session } = this.#desktop;
    await session.open();
    signal.throwIfAborted();
    const paused = await this.#makeQuiet();
    try {
      return await (player.kind === 'mpv'
        ? this.#playInMpv(player.program, queue, signal)
        : this.#playInApplication(player, queue, signal));
    } catch (error) {
      for (const other of paused) await media.tell(other, 'Play').catch(() => undefined);
      throw error;
    }
  }

  /** Closes the player that an earlier request started, and pauses any other. It gives those that it paused. */
  async #makeQuiet(): Promise<Player[]> {
    const { media } = this.#desktop;
    const paused: Player[] = [];
    for (const player of await media.players()) {
      const given = await media.argumentsOf(player);
      const isOwn = given.some((one) => one === OWN_MPV || pathOf(one) === this.#queueFile);
      if (isOwn && (await this.#close(player))) continue;
      if (player.status !== 'Playing') continue;
      await media.tell(player, 'Pause').catch(() => undefined);
      paused.push(player);
    }
    return paused;
  }

  async #close(player: Player): Promise<boolean> {
    const { media } = this.#desktop;
    // A player may be gone before it has answered.
    await media.quit(player).catch(() => undefined);
    const isGone = async (): Promise<true | undefined> =>
      (await media.players()).every(({ name }) => name !== player.name) || undefined;
    return (await poll(isGone, QUIT_MS)) ?? false;
  }

  async #playInMpv(program: string, queue: Track[], signal: AbortSignal): Promise<Track> {
    const { media, programs } = this.#desktop;
    const before = new Set((await media.players()).map(({ name }) => name));
    const mpv = spawn(program, [...MPV_OPTIONS, ...queue.flatMap(argumentsFor)], {
      env: programs.env,
      cwd: '/',
      detached: true,
      stdio: 'ignore',
    });
    mpv.on('error', () => undefined).unref();
    const hasEnded = (): boolean => mpv.exitCode !== null || mpv.signalCode !== null;
    const failure = new Error(
      "mpv couldn't play that. Check that the sound server runs and that the files aren't damaged.",
    );
    const look = async (): Promise<Player | undefined> =>
      (await media.players()).find(({ name }) => !before.has(name) && name.startsWith('mpv'));
    try {
      const appeared = await poll(async () => hasEnded() || (await look()), START_MS, signal);
      if (appeared === true) throw failure;
      if (!appeared)
        throw new Error(
          `mpv's MPRIS plug-in is missing, so the music couldn't be paused. ${howToInstall('mpv-mpris')}`,
        );
      await media.tell(appeared, 'Play').catch(() => undefined);
      const heard = async (): Promise<Track | null | undefined> => {
        // A very short track may be over before it is seen to play.
        if (hasEnded()) return mpv.exitCode === 0 ? queue[0] : null;
        const now = await look();
        if (now?.status !== 'Playing' || now.position <= 0) return undefined;
        return playingIn(now, queue) ?? queue[0];
      };
      const track = await poll(heard, START_MS, signal);
      if (!track) throw failure;
      return track;
    } catch (error) {
      // The whole group is ended, since the program may be a script that starts mpv.
      const { pid } = mpv;
      if (pid && !hasEnded()) attempt(() => process.kill(-pid, 'SIGKILL'));
      throw error;
    }
  }

  async #playInApplication(
    { name, entry }: { name: string; entry: string },
    queue: Track[],
    signal: AbortSignal,
  ): Promise<Track> {
    const { applications, media } = this.#desktop;
    const lines = ['#EXTM3U', ...queue.flatMap(linesFor)];
    await writeAtomically(this.#queueFile, `${lines.join('\n')}\n`, 0o600);
    await applications.launch({ path: entry }, this.#queueFile);
    const heard = async (): Promise<Track | undefined> => {
      for (const player of await media.players()) {
        const track = playingIn(player, queue);
        if (track) return track;
      }
      return undefined;
    };
    const track = await poll(heard, 2 * START_MS, signal);
    if (track) return track;
    throw new Error(
      `I gave the music to ${name}, but can't see it play. Turn on its MPRIS plug-in, or choose mpv as the player in Settings, under Skills.`,
    );
  }
}

/** An address can't be taken for an option. Options between the braces hold for that one file. */
function argumentsFor({ path, label }: Track): string[] {
  return label ? ['--{', `--force-media-title=${label}`, urlOf(path), '--}'] : [urlOf(path)];
}

function linesFor({ path, label }: Track): string[] {
  return label ? [`#EXTINF:-1,${label}`, urlOf(path)] : [urlOf(path)];
}

function playingIn({ status, url, title }: Player, queue: Track[]): Track | undefined {
  if (status !== 'Playing') return undefined;
  // A player in a sandbox sees other paths, and some give none.
  const path = pathOf(url);
  return (
    queue.find((track) => track.path === path) ??
    queue.find((track) => (track.label ?? track.title) === title)
  );
}
