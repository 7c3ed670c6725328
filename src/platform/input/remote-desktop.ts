import { setTimeout as sleep } from 'node:timers/promises';
import { Variant } from 'dbus-next';
import type { Point } from '../../protocol/geometry.ts';
import { Problem } from '../../lib/errors.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';
import { Portal } from '../dbus/portal.ts';
import {
  keepToken,
  monitorOptions,
  rememberingOptions,
  streamsIn,
  type Stream,
} from '../screen/screen-cast.ts';

const SHIFT = 0xffe1;
/** The focus also needs a moment to come back from the desktop's own dialog. */
const SETTLE_MS = 400;
const Device = { keyboard: 1, pointer: 2 };
/** KDE's portal passes on the number of notches as a distance, and toolkits take this distance for one notch. */
const KDE_NOTCH = 10;

export interface Wanted {
  /** Set this to ask for the pointer and the monitors as well as the keyboard. */
  screen: boolean;
  /** Keeps the token with which the desktop needn't ask again. */
  tokenFile: string;
  /** KDE's portal treats the monitors and the wheel in its own way. */
  isKde?: boolean;
  signal?: AbortSignal;
}

/** Holds one session of the RemoteDesktop portal. */
export class RemoteDesktop implements Disposable {
  readonly streams: Stream[];
  readonly #portal: Portal;
  readonly #session: string;
  readonly #notch: number;

  private constructor(portal: Portal, session: string, streams: Stream[], notch: number) {
    this.#portal = portal;
    this.#session = session;
    this.streams = streams;
    this.#notch = notch;
  }

  static isOffered(bus: LazyBus): Promise<boolean> {
    return new Portal(bus, 'RemoteDesktop').service
      .get('AvailableDeviceTypes')
      .then(Boolean, () => false);
  }

  static async start(bus: LazyBus, wanted: Wanted): Promise<RemoteDesktop> {
    const { screen, tokenFile, isKde = false, signal } = wanted;
    const portal = new Portal(bus, 'RemoteDesktop', signal);
    const session = await portal.createSession();
    try {
      const types = Device.keyboard | (screen ? Device.pointer : 0);
      await portal.request('SelectDevices', 'o', [session], {
        types: new Variant('u', types),
        ...(await rememberingOptions(tokenFile)),
      });
      if (screen) {
        // Before Plasma 6.6, KDE doesn't say which monitor a stream shows. Asked for one stream, it casts them all in it.
        const sources = monitorOptions({ multiple: !isKde });
        await new Portal(bus, 'ScreenCast', signal).request(
          'SelectSources',
          'o',
          [session],
          sources,
        );
      }
      const results = await portal.request('Start', 'os', [session, '']);
      await keepToken(tokenFile, results);
      if ((Number(results.devices) & types) !== types)
        throw new Problem(
          "The desktop didn't let me use the mouse and keyboard. Ask again, and allow remote interaction in its dialog.",
        );
      const remote = new RemoteDesktop(portal, session, streamsIn(results), isKde ? KDE_NOTCH : 1);
      // KDE asks for the keyboard's layout only at the first key, and takes the US one until it has the answer.
      await remote.touch();
      await sleep(SETTLE_MS);
      return remote;
    } catch (error) {
      portal.closeSession(session);
      throw error;
    }
  }

  /** Releases a key that isn't down, which does nothing. It rejects if the desktop has ended the session. */
  async touch(): Promise<void> {
    await this.#notify('KeyboardKeysym', 'iu', SHIFT, 0);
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

  async wheel(axis: 'vertical' | 'horizontal', notches: number): Promise<void> {
    await this.#notify(
      'PointerAxisDiscrete',
      'ui',
      Number(axis === 'horizontal'),
      notches * this.#notch,
    );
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
