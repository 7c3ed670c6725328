import { throwIfBug } from 'agent-harness/bugs';
import { Variant } from 'dbus-next';
import { sendable, type Bus } from '../dbus/bus.ts';
import { named, type LazyBus } from '../dbus/lazy-bus.ts';

export const NOTIFICATIONS = named('org.freedesktop.Notifications');
export const NO_SERVICE = 'No notification service is running. Install one, such as dunst.';
const CRITICAL = 2;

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
  readonly #session: LazyBus;
  readonly #open = new Map<number, Notification>();
  #watched: Bus | undefined;

  constructor(session: LazyBus) {
    this.#session = session;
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
    const id = Number(
      await service.call(
        'Notify',
        'susssasa{sv}i',
        'Jarvis',
        replaces,
        '',
        sendable(title),
        sendable(text),
        Object.keys(actions).flatMap((label) => [label, label]),
        urgent ? { urgency: new Variant('y', CRITICAL) } : {},
        urgent ? 0 : -1,
      ),
    );
    if (notification.actions) this.#open.set(id, notification);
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
