import type { Point, Rect } from '../../protocol/geometry.ts';
import type { DetectedDesktop } from '../../lib/detect-desktop.ts';
import { eventTime, WaylandConnection } from './connection.ts';

export const VIRTUAL_POINTER = 'zwlr_virtual_pointer_manager_v1';
const CREATE_POINTER = 0;
const DEFAULT_SEAT = 0;
const REQUESTS = { moveTo: 1, button: 2, frame: 4, axisSource: 5, notches: 7 };
const BUTTONS = { left: 272, right: 273 };
const AXES = { vertical: 0, horizontal: 1 };
const WHEEL = 0;
/** A real wheel turns 15 degrees a notch, and the protocol counts in 256ths. */
const NOTCH = 15 * 256;
/** A place is given in quarters of a pixel, so that rounding can't put it in the pixel before. */
const PARTS = 4;

type Button = keyof typeof BUTTONS;

/** Gives Jarvis a mouse of its own, through the virtual pointer protocol of wlroots. */
export class VirtualPointer implements Disposable {
  readonly #wayland: WaylandConnection;
  readonly #id: number;
  readonly #held = new Set<Button>();

  private constructor(wayland: WaylandConnection) {
    const manager = wayland.bind(VIRTUAL_POINTER);
    this.#wayland = wayland;
    this.#id = wayland.newObject();
    wayland.send(manager, CREATE_POINTER, DEFAULT_SEAT, this.#id);
  }

  static async open(desktop: DetectedDesktop): Promise<VirtualPointer> {
    using opened = new DisposableStack();
    const wayland = opened.use(await WaylandConnection.open(desktop));
    const pointer = new VirtualPointer(wayland);
    await wayland.roundTrip();
    opened.move();
    return pointer;
  }

  /** The compositor takes a place as a share of `layout`, which is the box round all its monitors. */
  move({ x, y }: Point, layout: Rect): Promise<void> {
    const place = [x - layout.x, y - layout.y].map((offset) => Math.round(PARTS * offset) + 1);
    this.#send(REQUESTS.moveTo, eventTime(), ...place, PARTS * layout.width, PARTS * layout.height);
    return this.#finish();
  }

  button(which: Button, down: boolean): Promise<void> {
    // The compositor counts presses, so a release without one would upset the user's own mouse.
    if (down === this.#held.has(which)) return Promise.resolve();
    this.#held[down ? 'add' : 'delete'](which);
    this.#send(REQUESTS.button, eventTime(), BUTTONS[which], Number(down));
    return this.#finish();
  }

  /** Down and right are positive. */
  wheel(axis: keyof typeof AXES, notches: number): Promise<void> {
    this.#send(REQUESTS.notches, eventTime(), AXES[axis], notches * NOTCH, notches);
    // Both sway and Hyprland apply the source to the axis that was named last.
    this.#send(REQUESTS.axisSource, WHEEL);
    return this.#finish();
  }

  /** A compositor doesn't release the buttons of a mouse that goes away. */
  [Symbol.dispose](): void {
    const releases = [...this.#held].map((which) => this.button(which, false));
    void Promise.allSettled(releases).then(() => {
      this.#wayland[Symbol.dispose]();
    });
  }

  #send(request: number, ...values: number[]): void {
    this.#wayland.send(this.#id, request, ...values);
  }

  #finish(): Promise<void> {
    this.#send(REQUESTS.frame);
    return this.#wayland.roundTrip();
  }
}
