import { createHash } from 'node:crypto';
import { cp, lstat, mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Problem } from '../../lib/errors.ts';
import type { Places } from '../../lib/places.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { PrivateDesktop } from './private-desktop.ts';

/** Timers stand still in suspend, so the clock is looked at this often. */
const LOOK_MS = 1000;

export interface EnvironmentSettings {
  ttlMs: number;
  maxConcurrent: number;
  /** The environment starts with the files of these folders. */
  seeds: string[];
  tags: Record<string, string>;
}

export interface Environment {
  desktop: PrivateDesktop;
  network: boolean;
  endsAt: number;
}

/** Keeps the disposable environments. Each ends at its time, and none outlives this process. */
export class Environments {
  readonly #folder: string;
  readonly #programs: Programs;
  readonly #all = new Map<string, Promise<Environment & { gone: Promise<void> }>>();

  constructor(places: Pick<Places, 'data'>, programs: Programs) {
    this.#programs = programs;
    // Only the holder of this data folder's lock uses it. A socket's path must be short.
    const owner = createHash('sha256').update(places.data).digest('hex').slice(0, 8);
    this.#folder = join(programs.env.XDG_RUNTIME_DIR ?? tmpdir(), `jarvis-desktops-${owner}`);
  }

  /** Removes what a crash left. Its processes died with it. */
  async sweep(): Promise<void> {
    if (await lstat(this.#folder).catch(() => undefined)) await this.#remove(this.#folder);
  }

  find(id: string): Promise<Environment | undefined> {
    return Promise.resolve(this.#all.get(id));
  }

  /** The same id gives the same environment. */
  open(id: string, settings: EnvironmentSettings, network: boolean): Promise<Environment> {
    const known = this.#all.get(id);
    if (known) return known;
    if (this.#all.size >= settings.maxConcurrent)
      return Promise.reject(
        new Problem(
          `At most ${settings.maxConcurrent} may be open at once. Use or close: ${[...this.#all.keys()].join(', ')}.`,
        ),
      );
    const creating = this.#create(id, settings, network);
    this.#all.set(id, creating);
    creating.catch(() => this.#all.delete(id));
    return creating;
  }

  async close(id: string): Promise<void> {
    const environment = await this.#all.get(id)?.catch(() => undefined);
    await environment?.desktop.end();
    await environment?.gone;
  }

  async closeAll(): Promise<void> {
    await Promise.all(this.#all.keys().map((id) => this.close(id)));
    await this.sweep();
  }

  async #create(
    id: string,
    { ttlMs, seeds, tags }: EnvironmentSettings,
    network: boolean,
  ): Promise<Environment & { gone: Promise<void> }> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const base = await lstat(this.#folder);
    if (!base.isDirectory() || base.uid !== process.getuid?.())
      throw new Problem(`${this.#folder} is someone else's. Remove it.`);
    const folder = await mkdtemp(`${await realpath(this.#folder)}/`);
    try {
      await writeFile(join(folder, 'tags.json'), JSON.stringify({ ...tags, change_id: id }));
      for (const seed of seeds)
        await cp(await realpath(seed), join(folder, 'home'), {
          recursive: true,
          verbatimSymlinks: true,
        });
      const desktop = await PrivateDesktop.start(folder, network, this.#programs);
      const endsAt = Date.now() + ttlMs;
      const timer = setInterval(() => Date.now() >= endsAt && void desktop.end(), LOOK_MS);
      const gone = desktop.ended.then(async () => {
        clearInterval(timer);
        await this.#remove(folder);
        this.#all.delete(id);
      });
      return { desktop, network, endsAt, gone };
    } catch (error) {
      await this.#remove(folder);
      throw error;
    }
  }

  /** Programs in the private desktop may have left folders that can't be entered. */
  async #remove(folder: string): Promise<void> {
    const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 5 });
    await remove()
      .catch(() => this.#programs.output('chmod', '-R', 'u+rwX', folder).then(remove))
      .catch(() => undefined);
  }
}
