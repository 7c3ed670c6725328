import { readFile } from 'node:fs/promises';
import { Variant } from 'dbus-next';
import { z } from 'zod';
import type { Point, Rect } from '../../protocol/geometry.ts';
import { writeAtomically } from '../../lib/files/atomic-write.ts';
import { Problem } from '../../lib/errors.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';
import { Portal } from '../dbus/portal.ts';

const Device = { keyboard: 1, pointer: 2 };
const MONITORS = 1;
const UNTIL_REVOKED = 2;

const Pair = z.tuple([z.number(), z.number()]);
const Streams = z
  .array(z.tuple([z.number(), z.object({ position: Pair.default([0, 0]), size: Pair })]))
  .default([]);

export interface Stream {
  /** PipeWire knows the stream by this number. */
  node: number;
  box: Rect;
}

export interface Wanted {
  /** Whether the pointer and the monitors are wanted, beside the keyboard. */
  screen: boolean;
  /** Keeps the token with which the desktop needn't ask again. */
  tokenFile: string;
  signal?: AbortSignal;
}

/** One session of the RemoteDesktop portal. */
export class RemoteDesktop implements Disposable {
  readonly streams: Stream[];
  readonly #portal: Portal;
  readonly #session: string;

  private constructor(portal: Portal, session: string, streams: Stream[]) {
    this.#portal = portal;
    this.#session = session;
    this.streams = streams;
  }

  static isOffered(bus: LazyBus): Promise<boolean> {
    return new Portal(bus, 'RemoteDesktop').service
      .get('AvailableDeviceTypes')
      .then(Boolean, () => false);
  }

  static async start(bus: LazyBus, { screen, tokenFile, signal }: Wanted): Promise<RemoteDesktop> {
    const portal = new Portal(bus, 'RemoteDesktop', signal);
    const session = await portal.createSession();
    try {
      const types = Device.keyboard | (screen ? Device.pointer : 0);
      const token = await readFile(tokenFile, 'utf8').catch(() => '');
      await portal.request('SelectDevices', 'o', [session], {
        types: new Variant('u', types),
        persist_mode: new Variant('u', UNTIL_REVOKED),
        ...(token && { restore_token: new Variant('s', token) }),
      });
      const sources = { types: new Variant('u', MONITORS), multiple: new Variant('b', true) };
      if (screen)
        await new Portal(bus, 'ScreenCast', signal).request(
          'SelectSources',
          'o',
          [session],
          sources,
        );
      const {
        devices,
        streams,
        restore_token: next,
      } = await portal.request('Start', 'os', [session, '']);
      // Each token works once.
      if (typeof next === 'string') await writeAtomically(tokenFile, next, 0o600);
      if ((Number(devices) & types) !== types)
        throw new Problem("The desktop's own dialog did not allow remote interaction.");
      const shared = Streams.parse(streams).map(
        ([
          node,
          {
            position: [x, y],
            size: [width, height],
          },
        ]) => ({ node, box: { x, y, width, height } }),
      );
      return new RemoteDesktop(portal, session, shared);
    } catch (error) {
      portal.closeSession(session);
      throw error;
    }
  }

  /** Presses the keys in order, and lets all go whatever happens. */
  async chord(keysyms: readonly number[]): Promise<void> {
    const send = (keysym: number, down: number): Promise<unknown> =>
      this.#notify('KeyboardKeysym', 'iu', keysym, down);
    try {
      for (const keysym of keysyms) await send(keysym, 1);
    } finally {
      await Promise.all(keysyms.toReversed().map((keysym) => send(keysym, 0)));
    }
  }

  async move({ node, box }: Stream, { x, y }: Point): Promise<void> {
    await this.#notify('PointerMotionAbsolute', 'udd', node, x - box.x, y - box.y);
  }

  /** The portal names a button by its evdev code. */
  async button(code: number, down: boolean): Promise<void> {
    await this.#notify('PointerButton', 'iu', code, Number(down));
  }

  async wheel(axis: 'vertical' | 'horizontal', steps: number): Promise<void> {
    await this.#notify('PointerAxisDiscrete', 'ui', Number(axis === 'horizontal'), steps);
  }

  [Symbol.dispose](): void {
    this.#portal.closeSession(this.#session);
  }

  #notify(what: string, signature: string, ...values: unknown[]): Promise<unknown> {
    return this.#portal.service.call(
      `Notify${what}`,
      `oa{sv}${signature}`,
      this.#session,
      {},
      ...values,
    );
  }
}
