import { createConnection } from 'node:net';
import { withTimeout } from 'agent-harness';
import type { Attributes, Callback, Client, Display, Xinerama, XTest } from 'x11';
import type { Point, Rect } from '../../protocol/geometry.ts';
import { Problem } from '../../lib/errors.ts';

const TIMEOUT_MS = 5000;
const MAX_PROPERTY_WORDS = 1024;
/** These bits stand for Shift, Control, Alt and Super. */
export const MODIFIER_BITS = 0b100_1101;
const Event = { key: 2, button: 4, motion: 6 };
const [INPUT_OUTPUT, VIEWABLE, ALREADY_GRABBED] = [1, 2, 1];

/** Connects to an X server, and makes sure that no request waits for ever. */
export class X11 implements Disposable {
  readonly client: Client;
  readonly root: number;
  readonly keycodes: { first: number; count: number };
  readonly #lost = new AbortController();
  readonly #xtest: Promise<XTest>;
  /** These bits of an id tell one program's windows apart. The others name the program. */
  readonly #idBits: number;
  #hiddenWindow: number | undefined;

  private constructor(display: Display) {
    const { client, screen, min_keycode: first, max_keycode: last } = display;
    this.#idBits = display.resource_mask;
    this.client = client;
    // The library shares one cache of atoms among all servers.
    client.atoms = {};
    this.root = screen[0]?.root ?? 0;
    this.keycodes = { first, count: last - first + 1 };
    client.on('end', () => {
      this.#lost.abort(new Problem('The X server has gone away.'));
    });
    this.#xtest = this.ask((done) => {
      client.require('xtest', done);
    });
    this.#xtest.catch(() => undefined);
  }

  /** `display` is a name such as ":0", or the path of a socket. */
  static async open(display: string): Promise<X11> {
    const { default: x11 } = await import('x11');
    const options = display.startsWith('/')
      ? { display: ':0', stream: createConnection(display) }
      : { display };
    const connecting = promised<Display>((done) => {
      // A window may close at any moment, and a request about it then fails harmlessly.
      x11.createClient({ ...options, shm: false }, done).on('error', () => undefined);
    });
    const connected = await withTimeout(
      TIMEOUT_MS,
      new AbortController().signal,
      () => connecting,
    ).catch((cause: unknown) => {
      throw new Problem(`I can't reach the X server ${display}.`, undefined, { cause });
    });
    return new X11(connected);
  }

  ask<T>(request: (done: Callback<T>) => void): Promise<T> {
    return withTimeout(TIMEOUT_MS, this.#lost.signal, () => promised(request));
  }

  atom(name: string): Promise<number> {
    return this.ask((done) => {
      this.client.InternAtom(false, name, done);
    });
  }

  /** The result is empty when the window lacks the property, or has gone. */
  async property(window: number, name: string): Promise<Buffer> {
    const atom = await this.atom(name);
    const reply = await this.ask<{ data: Buffer }>((done) => {
      this.client.GetProperty(0, window, atom, 0, 0, MAX_PROPERTY_WORDS, done);
    }).catch(() => undefined);
    return reply?.data ?? Buffer.of();
  }

  async numbers(window: number, name: string): Promise<number[]> {
    const data = await this.property(window, name);
    return Array.from({ length: data.length / 4 }, (_, at) => data.readUInt32LE(4 * at));
  }

  async classOf(window: number): Promise<string | undefined> {
    return (await this.property(window, 'WM_CLASS')).toString().split('\0')[1];
  }

  /** The children are listed from the bottom up. */
  tree(window: number): Promise<{ parent: number; children: number[] }> {
    return this.ask((done) => {
      this.client.QueryTree(window, done);
    });
  }

  /** Lists the windows on the root that are showing and have told the window manager to leave them alone. */
  async overlays(): Promise<number[]> {
    const { children } = await this.tree(this.root);
    const attributesOf = (window: number): Promise<Attributes> =>
      promised((done) => {
        this.client.GetWindowAttributes(window, done);
      });
    // A desktop has hundreds, and a time limit for each would cost more than the request.
    const all = await withTimeout(TIMEOUT_MS, this.#lost.signal, () =>
      Promise.all(children.map(attributesOf)),
    );
    return children.filter((_, at) => {
      const one = all[at];
      return one?.klass === INPUT_OUTPUT && one.mapState === VIEWABLE && one.overrideRedirect !== 0;
    });
  }

  haveOneOwner(a: number, b: number): boolean {
    return (a & ~this.#idBits) === (b & ~this.#idBits);
  }

  async monitors(): Promise<Rect[]> {
    const found = await this.ask<Xinerama>((done) => {
      this.client.require('xinerama', done);
    })
      .then((xinerama) => this.ask<Rect[]>(xinerama.QueryScreens.bind(xinerama)))
      .catch(() => []);
    return found.length > 0 ? found : [await this.boxOf(this.root)];
  }

  /** A grab for a hidden window always fails, so it disturbs nobody. The reason tells whether there is one already. */
  async keyboardIsGrabbed(): Promise<boolean> {
    if (this.#hiddenWindow === undefined) {
      this.#hiddenWindow = this.client.AllocID();
      this.client.CreateWindow(this.#hiddenWindow, this.root, 0, 0, 1, 1);
    }
    const window = this.#hiddenWindow;
    const status = await this.ask<number>((done) => {
      this.client.GrabKeyboard(window, 0, 0, 1, 1, done);
    });
    return status === ALREADY_GRABBED;
  }

  /** The server attends to no other program meanwhile, so the work must be brief. */
  async exclusively<T>(work: () => Promise<T>): Promise<T> {
    this.client.GrabServer();
    try {
      return await work();
    } finally {
      if (!this.#lost.signal.aborted) this.client.UngrabServer();
    }
  }

  async boxOf(window: number): Promise<Rect> {
    const [{ width, height }, { destX: x, destY: y }] = await Promise.all([
      this.ask<{ width: number; height: number }>((done) => {
        this.client.GetGeometry(window, done);
      }),
      this.translate(window, this.root, { x: 0, y: 0 }),
    ]);
    return { x, y, width, height };
  }

  translate(
    from: number,
    to: number,
    { x, y }: Point,
  ): Promise<{ child: number; destX: number; destY: number }> {
    return this.ask((done) => {
      this.client.TranslateCoordinates(from, to, x, y, done);
    });
  }

  /** Also waits until the server has done all that was sent before. `held` has the bits of modifiers and buttons. */
  async pointer(): Promise<Point & { held: number }> {
    const { rootX, rootY, keyMask } = await this.ask<{
      rootX: number;
      rootY: number;
      keyMask: number;
    }>((done) => {
      this.client.QueryPointer(this.root, done);
    });
    return { x: rootX, y: rootY, held: keyMask };
  }

  /** The events go in one write, so that nothing can come between a press and its release. Presses go through `X11Guard`. */
  async fake(kind: 'key' | 'button', events: [code: number, down: boolean][]): Promise<void> {
    const xtest = await this.#xtest;
    for (const [code, down] of events)
      xtest.FakeInput(Event[kind] + (down ? 0 : 1), code, 0, 0, 0, 0);
    await this.pointer();
  }

  async move({ x, y }: Point): Promise<void> {
    (await this.#xtest).FakeInput(Event.motion, 0, 0, this.root, x, y);
    await this.pointer();
  }

  [Symbol.dispose](): void {
    this.#lost.abort(new Problem('Stopped.'));
    this.client.terminate();
  }
}

function promised<T>(request: (done: Callback<T>) => void): Promise<T> {
  return new Promise((resolve, reject) => {
    request((error, value) => {
      if (error) reject(error);
      else resolve(value);
      return true;
    });
  });
}
