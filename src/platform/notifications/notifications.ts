import { pathToFileURL } from 'node:url';
import { throwIfBug } from 'agent-harness/bugs';
import { Variant } from 'dbus-next';
import { appIcon, type Places } from '../../lib/places.ts';
import { APP_ID } from '../../protocol/dbus.ts';
import { sendable, type Bus } from '../dbus/bus.ts';
import { howToInstall } from '../../lib/system-packages.ts';
import { Absent, named, type LazyBus } from '../dbus/lazy-bus.ts';
import { untilOwned } from '../dbus/name-watch.ts';
import type { DetectedDesktop } from '../../lib/detect-desktop.ts';

export const NOTIFICATIONS = named('org.freedesktop.Notifications');
export const NO_SERVICE = `No notification service, such as dunst, is running. ${howToInstall('dunst')}`;
const CRITICAL = 2;
/** A service that is this late belongs to no login, and the news would be stale. */
const LATE_SERVICE_MS = 600_000;

export interface Notification {
  title: string;
  body?: string;
  /** An urgent notification stays until it is dismissed. */
  urgent?: boolean;
  replaces?: number;
  /** Each key is the label of a button. */
  actions?: Record<string, () => void>;
  onDismissed?: () => void;
}

export class Notifications {
  /** Notifications come from this name, which follows the assistant's. */
  sender = 'Jarvis';
  readonly #session: LazyBus;
  readonly #desktop: DetectedDesktop;
  readonly #icon: string;
  readonly #open = new Map<number, Notification>();
  #watched: Bus | undefined;

  constructor(session: LazyBus, desktop: DetectedDesktop, places: Places) {
    this.#session = session;
    this.#desktop = desktop;
    this.#icon = pathToFileURL(appIcon(places)).href;
  }

  /** Shows a notification now, or else once the service has started, which it doesn't wait for. It never rejects. */
  async post(notification: Notification): Promise<void> {
    await this.show(notification).catch((error: unknown) => {
      if (error instanceof Absent)
        this.startsLate()
          .then((hasStarted) => (hasStarted ? this.show(notification) : undefined))
          .catch(() => undefined);
    });
  }

  /** Waits for a service that isn't there yet, as at login, and gives whether it came. */
  startsLate(): Promise<boolean> {
    const signal = AbortSignal.timeout(LATE_SERVICE_MS);
    return untilOwned(this.#session, NOTIFICATIONS.destination, signal).then(
      () => true,
      () => false,
    );
  }

  /** Gives the id with which the notification can be replaced or closed. */
  async show(notification: Notification): Promise<number> {
    const { title, body = '', urgent, replaces = 0, actions = {} } = notification;
    const service = this.#session.at(NOTIFICATIONS, NO_SERVICE);
    const markup = ((await service.call('GetCapabilities')) as string[]).includes('body-markup');
    await this.#watch();
    const text = markup
      ? body.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
      : body;
    // Plasma keeps a history only for a launcher that it knows. GNOME takes a known one's notifications down when it
    // exits, which suits only those with buttons.
    const namesLauncher = !this.#desktop.isGnome || notification.actions !== undefined;
    const hints = {
      ...(namesLauncher && { 'desktop-entry': new Variant('s', APP_ID) }),
      ...(urgent && { urgency: new Variant('y', CRITICAL) }),
    };
    const id = Number(
      await service.call(
        'Notify',
        'susssasa{sv}i',
        this.sender,
        replaces,
        this.#icon,
        sendable(title),
        sendable(text),
        Object.keys(actions).flatMap((label) => [label, label]),
        hints,
        urgent ? 0 : -1,
      ),
    );
    // A service that has restarted gives its ids again.
    if (notification.actions) this.#open.set(id, notification);
    else this.#open.delete(id);
    return id;
  }

  /** Takes a notification off the screen. Its actions and `onDismissed` are not called afterwards. */
  async close(id: number): Promise<void> {
    this.#open.delete(id);
    // Some services answer with an error when the notification has already gone.
    await this.#session
      .at(NOTIFICATIONS, NO_SERVICE)
      .call('CloseNotification', 'u', id)
      .catch(throwIfBug);
  }

  async #watch(): Promise<void> {
    const bus = await this.#session.open();
    if (bus === this.#watched) return;
    this.#watched = bus;
    await bus.watch(NOTIFICATIONS, 'ActionInvoked', ([id, label]) => {
      this.#open.get(Number(id))?.actions?.[String(label)]?.();
    });
    await bus.watch(NOTIFICATIONS, 'NotificationClosed', ([id, reason]) => {
      const BY_USER = 2;
      if (reason === BY_USER) this.#open.get(Number(id))?.onDismissed?.();
      this.#open.delete(Number(id));
    });
  }
}
