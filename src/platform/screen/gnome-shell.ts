import { Problem } from '../../lib/errors.ts';
import { becomesTrue } from '../../lib/poll.ts';
import { howToInstall } from '../../lib/system-packages.ts';
import { scaled, type Rect } from '../../protocol/geometry.ts';
import { named, type LazyBus, type Service } from '../dbus/lazy-bus.ts';
import { isGtk4, type Accessibility, type Ref, type Toplevel } from './accessibility.ts';

export const GNOME_SHELL = 'gnome-shell';
/** This program draws the title bars of X11 windows, and AT-SPI lists each as a window. */
const X11_FRAMES = 'mutter-x11-frames';
const WINDOW_GROUP = 'Window group';
const OVERVIEW_DEPTH = 2;
/** The overview takes a quarter of a second to close. */
const CLOSING_MS = 1500;
export const LONGEST_WAIT_MS = 5000;

/** GTK 4 leaves its shadow out of its size. */
const MAX_SHADOW = 70;
/** Qt leaves out the frame that it draws, whose top is higher than its other sides by a title bar. */
const QT_FRAME = { widest: 20, lowestBar: 20, highestBar: 60 };

export interface Surface extends Rect {
  ref: Ref;
}

export function isApplicationWindow({ popup, application }: Toplevel): boolean {
  return !popup && application !== GNOME_SHELL && application !== X11_FRAMES;
}

/** A preview is a window's picture in GNOME's overview. */
export interface Preview {
  ref: Ref;
  title: string;
}

/**
 * GNOME Shell tells only its own extensions about windows. What it shows a screen reader is open to all:
 * the place of each window with no name, and in the overview the title of each with no place.
 */
export class GnomeShell {
  readonly #shell: Service;
  readonly #tree: Accessibility;
  #windowGroup: Ref | undefined;

  constructor(session: LazyBus, tree: Accessibility) {
    this.#shell = session.at(named('org.gnome.Shell'));
    this.#tree = tree;
  }

  /** Gives the place of each window and menu that shows, from the bottom up. */
  async surfaces(all: readonly Toplevel[]): Promise<Surface[]> {
    const tree = this.#tree;
    const placeOf = async (ref: Ref): Promise<Surface[]> =>
      (await tree.states(ref)).includes('showing') ? [{ ...(await tree.extents(ref)), ref }] : [];
    const actors = await this.actors(all);
    return (await Promise.all(actors.map((ref) => placeOf(ref).catch(() => [])))).flat();
  }

  /** There is one for each window, whether it shows or not, and some more. */
  async actors(all: readonly Toplevel[]): Promise<Ref[]> {
    const stage = all.find(({ application }) => application === GNOME_SHELL);
    this.#windowGroup ??= stage && (await this.#findWindowGroup(stage.ref));
    return this.#windowGroup ? this.#tree.children(this.#windowGroup) : [];
  }

  /** It lies two levels below the stage. Older shells give it no name, and put it first. */
  async #findWindowGroup(stage: Ref): Promise<Ref | undefined> {
    const tree = this.#tree;
    const layers = await tree.children(stage);
    const groups = (await Promise.all(layers.map((layer) => tree.children(layer)))).flat();
    const names = await Promise.all(groups.map((group) => tree.name(group).catch(() => '')));
    return groups[names.indexOf(WINDOW_GROUP)] ?? groups[0];
  }

  /** Shows the overview for as long as the work takes, unless the user already has it open. */
  async inOverview<T>(work: (previews: Preview[]) => Promise<T>): Promise<T> {
    const wasOpen = await this.#showsOverview();
    if (!wasOpen) await this.#turnOverview(true);
    try {
      const stages = (await this.#tree.toplevels()).filter(
        (one) => one.application === GNOME_SHELL,
      );
      if (stages.length === 0)
        throw new Problem(
          `To see the windows on GNOME, I need its accessibility service, AT-SPI. ${howToInstall('AT-SPI')}`,
        );
      const found = await Promise.all(stages.map(({ ref }) => this.#previewsIn(ref, 0)));
      return await work(found.flat());
    } finally {
      if (!wasOpen) await this.#turnOverview(false);
    }
  }

  /** Chooses a window in the overview, which then closes. On another workspace, the first Enter only goes there. */
  async choose({ ref }: Preview, pressEnter: () => Promise<void>): Promise<void> {
    const hasClosed = async (): Promise<boolean> => !(await this.#showsOverview());
    for (const waitMs of [CLOSING_MS, LONGEST_WAIT_MS]) {
      await this.#tree.grabFocus(ref);
      // Anywhere else, Enter could answer a question.
      if (!(await this.#tree.states(ref)).includes('focused')) break;
      await pressEnter();
      if (await becomesTrue(hasClosed, waitMs)) return;
    }
    throw new Problem("GNOME's overview didn't let me choose that window.");
  }

  async #showsOverview(): Promise<boolean> {
    return (await this.#shell.get('OverviewActive')) === true;
  }

  async #turnOverview(on: boolean): Promise<void> {
    await this.#shell.set('OverviewActive', 'b', on);
    if (!(await becomesTrue(async () => (await this.#showsOverview()) === on, LONGEST_WAIT_MS)))
      throw new Problem(
        `GNOME didn't ${on ? 'open' : 'close'} its overview. A menu or a dialog may be in the way.`,
      );
  }

  /** A preview is a button that holds its title and another button, which closes it. */
  async #previewsIn(ref: Ref, depth: number): Promise<Preview[]> {
    const tree = this.#tree;
    // Further down, the workspaces that are out of sight don't show either.
    if (depth <= OVERVIEW_DEPTH && !(await tree.states(ref)).includes('showing')) return [];
    const [role, children] = await Promise.all([tree.role(ref), tree.children(ref)]);
    if (role !== 'button') {
      const below = children.map((child) => this.#previewsIn(child, depth + 1).catch(() => []));
      return (await Promise.all(below)).flat();
    }
    const roles = await Promise.all(children.map((child) => tree.role(child)));
    const isPreview = roles.includes('label') && roles.includes('button');
    return isPreview ? [{ ref, title: await tree.name(ref) }] : [];
  }
}

/** A window's place on the screen is taken to be that of the topmost surface of its size. */
export function locate(
  { box, toolkit }: Pick<Toplevel, 'box' | 'toolkit'>,
  surfaces: readonly Rect[],
): Rect | undefined {
  const places = surfaces.flatMap((surface) => {
    const scale = Math.max(1, Math.floor(surface.width / box.width));
    const { width, height } = scaled(box, scale);
    const [left, top] = [(surface.width - width) / 2, (surface.height - height) / 2];
    const bar = 2 * (top - left);
    const hasFrame =
      left >= 0 &&
      left <= QT_FRAME.widest &&
      bar >= QT_FRAME.lowestBar &&
      bar <= QT_FRAME.highestBar;
    if (/^qt/i.test(toolkit) && hasFrame)
      return { x: surface.x + left, y: surface.y + left + bar, width, height };
    const fits = (margin: number): boolean =>
      margin >= 0 && margin <= (isGtk4(toolkit) ? scale * MAX_SHADOW : 0);
    return fits(left) && fits(top)
      ? { x: surface.x + Math.floor(left), y: surface.y + Math.floor(top), width, height }
      : [];
  });
  return places.at(-1);
}
