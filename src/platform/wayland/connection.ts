import { connect, type Socket } from 'node:net';
import { resolve } from 'node:path';
import { Problem } from '../../lib/errors.ts';
import type { DetectedDesktop } from '../../lib/detect-desktop.ts';

const TIMEOUT_MS = 3000;
const HEADER_BYTES = 8;
const DISPLAY = { id: 1, sync: 0, getRegistry: 1, errorEvent: 0 };
const REGISTRY = { bind: 0, globalEvent: 0 };
const NO_ANSWER = "The Wayland compositor doesn't answer.";

/** Every number on the wire is a 32-bit word. An object is its id, and 0 stands for none. */
type Argument = number | string;
type Listener = (event: number, values: EventValues) => void;

/** Reads an event's values in order. */
export class EventValues {
  readonly #data: Buffer;
  #at = 0;

  constructor(data: Buffer) {
    this.#data = data;
  }

  number(): number {
    this.#at += 4;
    return this.#data.readInt32LE(this.#at - 4);
  }

  string(): string {
    const length = this.number();
    const text = this.#data.toString('utf8', this.#at, this.#at + length - 1);
    this.#at += padded(length);
    return text;
  }
}

/** Speaks a small part of the Wayland protocol. Node can't pass file descriptors, so it can't send requests that have any. */
export class WaylandConnection implements Disposable {
  readonly #socket: Socket;
  readonly #listeners = new Map<number, Listener>();
  readonly #globals: { name: number; type: string }[] = [];
  readonly #waiting = new Set<(problem: Problem) => void>();
  #registry = 0;
  #lastId: number;
  #unread = Buffer.alloc(0);
  #failure: Problem | undefined;

  private constructor(socket: Socket, lastId: number) {
    this.#lastId = lastId;
    this.#socket = socket
      .on('data', this.#receive.bind(this))
      .on('error', this.#fail.bind(this, NO_ANSWER))
      .on('close', this.#fail.bind(this, NO_ANSWER));
    this.#listeners.set(DISPLAY.id, (event, values) => {
      if (event !== DISPLAY.errorEvent) return;
      const [, , message] = [values.number(), values.number(), values.string()];
      this.#fail(`The Wayland compositor refused a request: ${message}`);
    });
  }

  static async open(desktop: DetectedDesktop): Promise<WaylandConnection> {
    const connection = new WaylandConnection(socketTo(desktop), DISPLAY.id);
    connection.#registry = connection.newObject((event, values) => {
      if (event === REGISTRY.globalEvent)
        connection.#globals.push({ name: values.number(), type: values.string() });
    });
    connection.send(DISPLAY.id, DISPLAY.getRegistry, connection.#registry);
    await connection.roundTrip();
    return connection;
  }

  /** Goes on where another program left off on this socket, whose objects have ids up to `lastId`. */
  static takeOver(socket: Socket, lastId: number): WaylandConnection {
    return new WaylandConnection(socket.resume(), lastId);
  }

  offers(type: string): boolean {
    return this.#globals.some((one) => one.type === type);
  }

  /** Gives an object for each global of this type, such as one for each monitor. */
  bindAll(type: string, version = 1): number[] {
    return this.#globals
      .filter((one) => one.type === type)
      .map(({ name }) => {
        const id = this.newObject();
        this.send(this.#registry, REGISTRY.bind, name, type, version, id);
        return id;
      });
  }

  bind(type: string, version = 1): number {
    const [id] = this.bindAll(type, version);
    if (id === undefined) throw new Problem(`The Wayland compositor doesn't offer ${type}.`);
    return id;
  }

  /** Gives the id for an object. The next request must be the one that creates it. */
  newObject(listener?: Listener): number {
    this.#lastId++;
    if (listener) this.#listeners.set(this.#lastId, listener);
    return this.#lastId;
  }

  send(object: number, request: number, ...values: Argument[]): void {
    const body = Buffer.concat(values.map(encode));
    const header = [object, ((HEADER_BYTES + body.length) << 16) | request].map(encode);
    if (this.#failure) return;
    // Requests that are made together leave together, so a press never goes without its release.
    this.#socket.cork();
    this.#socket.write(Buffer.concat([...header, body]));
    process.nextTick(() => {
      this.#socket.uncork();
    });
  }

  /** Resolves once the compositor has handled every request so far, and its events for them have come. */
  async roundTrip(): Promise<void> {
    if (this.#failure) throw this.#failure;
    const done = Promise.withResolvers<unknown>();
    const timer = setTimeout(this.#fail.bind(this, NO_ANSWER), TIMEOUT_MS);
    const callback = this.newObject(done.resolve);
    this.#waiting.add(done.reject);
    this.send(DISPLAY.id, DISPLAY.sync, callback);
    try {
      await done.promise;
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(done.reject);
      this.#listeners.delete(callback);
    }
  }

  [Symbol.dispose](): void {
    this.#fail('The connection to the Wayland compositor is closed.');
  }

  #fail(message: string): void {
    this.#failure ??= new Problem(message);
    for (const reject of this.#waiting) reject(this.#failure);
    this.#socket.destroy();
  }

  #receive(chunk: Buffer): void {
    this.#unread = Buffer.concat([this.#unread, chunk]);
    while (this.#unread.length >= HEADER_BYTES) {
      const data = this.#unread;
      const size = Math.max(HEADER_BYTES, data.readUInt16LE(6));
      if (data.length < size) return;
      this.#unread = data.subarray(size);
      const values = new EventValues(data.subarray(HEADER_BYTES, size));
      this.#listeners.get(data.readUInt32LE(0))?.(data.readUInt16LE(4), values);
    }
  }
}

export function socketTo(desktop: DetectedDesktop): Socket {
  const { runtimeFolder = '/', waylandDisplay = 'wayland-0' } = desktop;
  return connect(resolve(runtimeFolder, waylandDisplay));
}

/** Real devices stamp their events with the monotonic clock, and a double click is told by these times. */
export function eventTime(): number {
  return Number(BigInt.asUintN(32, process.hrtime.bigint() / 1_000_000n));
}

const padded = (length: number): number => 4 * Math.ceil(length / 4);

function encode(value: Argument): Buffer {
  if (typeof value === 'number') return Buffer.from(Uint32Array.of(value).buffer);
  const length = Buffer.byteLength(value) + 1;
  const text = Buffer.alloc(padded(length));
  text.write(value);
  return Buffer.concat([encode(length), text]);
}
