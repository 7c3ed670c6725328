import { BaseWindow, screen } from 'electron';
import { CHROME_RGB, CHROME_TITLE, type ChromeReport } from '../../protocol/chrome.ts';
import { around, edgesOf, grown, overlap, scaled, type Rect } from '../../protocol/geometry.ts';
import { FromPill, type ToLiveView, type ToPill } from '../../protocol/pages.ts';
import { FLOATING, UNFOCUSABLE } from './floating.ts';
import { Page } from './page.ts';

const BORDER = 4;
const RING = 3;
const PILL = { width: 480, height: 48, margin: 16 };
const COLOUR = `rgb(${CHROME_RGB.join(', ')})`;
/** Unfocusable windows bypass the window manager, and so lie above all that it manages. */
const OVERLAY = {
  ...FLOATING,
  ...UNFOCUSABLE,
  show: false,
  skipTaskbar: true,
  title: CHROME_TITLE,
};

interface Parts {
  border: BaseWindow[];
  ring: BaseWindow[];
  pill: Page<FromPill, ToPill>;
  ready: Promise<unknown>;
  /** Once any part has been hidden, the chrome never counts as showing again. */
  lost: boolean;
}

/**
 * Draws the border, the pill and the highlight. All are thin opaque windows, which need no
 * compositor and cover nothing else.
 */
export class ScreenChrome {
  readonly #onButton: (button: 'stop' | 'extend') => void;
  #parts: Parts | undefined;

  constructor(onButton: (button: 'stop' | 'extend') => void) {
    this.#onButton = onButton;
  }

  async draw(view: ToLiveView): Promise<ChromeReport> {
    const first = !this.#parts;
    const parts = (this.#parts ??= this.#create());
    const { border, ring, pill } = parts;
    pill.send({ name: view.name, task: view.task, stepsLeft: view.stepsLeft, paused: view.paused });
    await parts.ready;
    const steady = [...border, pill.window];
    if (steady.some((window) => window.isDestroyed()))
      return { showing: false, marks: [], ids: [], own: [], focused: false };

    const { scale, area } = displayOf(view.monitor);
    const target = view.target && grown(scaled(view.target, scale), RING);
    place(pill.window, pillBounds(area, target));
    (target ? edgesOf(target, RING) : []).forEach((edge, at) => {
      place(ring[at], edge);
    });
    for (const strip of ring)
      if (strip.isVisible() !== Boolean(target)) strip[target ? 'showInactive' : 'hide']();
    if (first) for (const window of steady) window.showInactive();
    parts.lost ||= !steady.every((window) => window.isVisible());

    // The strips let clicks through, so they are in nobody's way.
    const strips = [...border, ...ring].map(({ id }) => id);
    const own = BaseWindow.getAllWindows().filter(
      (window) => window.isVisible() && !strips.includes(window.id),
    );
    const marks = [
      ...border.map((strip) => strip.getBounds()),
      ...edgesOf(pill.window.getBounds(), RING).slice(0, 2),
    ];
    return {
      showing: !parts.lost,
      ids: steady.map((window) => window.getNativeWindowHandle().readUInt32LE(0)),
      marks: marks.map((mark) => scaled(mark, 1 / scale)),
      own: own.map((window) => ({
        box: scaled(window.getBounds(), 1 / scale),
        above: window === pill.window || window.isAlwaysOnTop(),
      })),
      focused: own.some((window) => window.isFocused()),
    };
  }

  hide(): void {
    const parts = this.#parts;
    this.#parts = undefined;
    parts?.pill.close();
    for (const strip of [...(parts?.border ?? []), ...(parts?.ring ?? [])])
      if (!strip.isDestroyed()) strip.destroy();
  }

  #create(): Parts {
    const strip = (bounds: Rect): BaseWindow => {
      const window = new BaseWindow({ ...OVERLAY, ...bounds, backgroundColor: COLOUR });
      // From Electron 41.8 on, a window with client-side decorations is transparent wherever no view paints it.
      window.contentView.setBackgroundColor(COLOUR);
      window.setIgnoreMouseEvents(true);
      return window;
    };
    const ready = Promise.withResolvers<undefined>();
    const pill = new Page<FromPill, ToPill>({
      name: 'pill',
      window: { ...OVERLAY, width: PILL.width, height: PILL.height },
      accepts: FromPill,
      onMessage: ({ type }) => {
        if (type === 'drawn') ready.resolve(undefined);
        else this.#onButton(type);
      },
      onGone: () => {
        ready.resolve(undefined);
      },
    });
    return {
      border: screen.getAllDisplays().flatMap(({ bounds }) => edgesOf(bounds, BORDER).map(strip)),
      ring: edgesOf({ x: 0, y: 0, width: 30, height: 30 }, RING).map(strip),
      pill,
      ready: ready.promise,
      lost: false,
    };
  }
}

function place(
  window: Pick<BaseWindow, 'getBounds' | 'setBounds'> | undefined,
  bounds: Rect,
): void {
  if (window && JSON.stringify(window.getBounds()) !== JSON.stringify(bounds))
    window.setBounds(bounds);
}

/** The back end counts in other units. Its monitor is the display, or the whole desktop, that has the same shape and place. */
function displayOf(monitor: Rect): { scale: number; area: Rect } {
  const { workArea } = screen.getPrimaryDisplay();
  const displays = screen.getAllDisplays();
  const candidates = [
    ...displays,
    { bounds: around(displays.map(({ bounds }) => bounds)), workArea },
  ].map(({ bounds, workArea: area }) => {
    const scale = monitor.width > 0 ? bounds.width / monitor.width : 1;
    const { x, y, height } = scaled(monitor, scale);
    return {
      scale,
      area,
      misfit: Math.abs(x - bounds.x) + Math.abs(y - bounds.y) + Math.abs(height - bounds.height),
    };
  });
  return candidates.reduce((best, one) => (one.misfit < best.misfit - 2 ? one : best));
}

/** The pill goes at the bottom, unless it would cover the middle of the target there. */
function pillBounds(area: Rect, target: Rect | undefined): Rect {
  const { width, height, margin } = PILL;
  const x = Math.round(area.x + (area.width - width) / 2);
  const below = { x, y: area.y + area.height - height - margin, width, height };
  const covers = target && target.height < area.height / 2 && overlap(below, target);
  return covers ? { ...below, y: area.y + margin } : below;
}
