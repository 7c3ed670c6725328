// The package has no types. These cover what Jarvis uses.
declare module 'x11' {
  import type { EventEmitter } from 'node:events';
  import type { Duplex } from 'node:stream';

  /** Returning true marks an error as handled. */
  export type Callback<T> = (error: Error | null | undefined, value: T) => boolean;

  export interface XTest {
    FakeInput(type: number, detail: number, time: number, root: number, x: number, y: number): void;
  }
  export interface Xinerama {
    QueryScreens(done: Callback<{ x: number; y: number; width: number; height: number }[]>): void;
  }
  export interface Attributes {
    klass: number;
    mapState: number;
    overrideRedirect: number;
  }
  export interface Client extends EventEmitter {
    require(name: 'xtest', done: Callback<XTest>): void;
    require(name: 'xinerama', done: Callback<Xinerama>): void;
    atoms: Record<string, number>;
    terminate(): void;
    RaiseWindow(window: number): void;
    InternAtom(onlyIfExists: boolean, name: string, done: Callback<number>): void;
    GetProperty(
      remove: 0,
      window: number,
      name: number,
      type: 0,
      from: number,
      length: number,
      done: Callback<{ data: Buffer }>,
    ): void;
    GetGeometry(window: number, done: Callback<{ width: number; height: number }>): void;
    TranslateCoordinates(
      from: number,
      to: number,
      x: number,
      y: number,
      done: Callback<{ child: number; destX: number; destY: number }>,
    ): void;
    QueryTree(window: number, done: Callback<{ parent: number; children: number[] }>): void;
    GetWindowAttributes(window: number, done: Callback<Attributes>): void;
    AllocID(): number;
    CreateWindow(
      id: number,
      parent: number,
      x: number,
      y: number,
      width: number,
      height: number,
    ): void;
    GrabKeyboard(
      window: number,
      ownerEvents: 0,
      time: 0,
      pointerMode: 1,
      keyboardMode: 1,
      done: Callback<number>,
    ): void;
    GrabServer(): void;
    UngrabServer(): void;
    QueryPointer(
      window: number,
      done: Callback<{ rootX: number; rootY: number; keyMask: number }>,
    ): void;
    GetImage(
      format: 2,
      window: number,
      x: number,
      y: number,
      width: number,
      height: number,
      planes: number,
      done: Callback<{ depth: number; data: Buffer }>,
    ): void;
    GetModifierMapping(done: Callback<number[][]>): void;
    QueryKeymap(done: Callback<Buffer>): void;
    GetKeyboardMapping(first: number, count: number, done: Callback<number[][]>): void;
    ChangeKeyboardMapping(first: number, perKey: number, keysyms: number[]): void;
    SendClientMessage(to: number, window: number, type: number, format: 32, data: number[]): void;
  }
  export interface Display {
    client: Client;
    screen: { root: number }[];
    resource_mask: number;
    min_keycode: number;
    max_keycode: number;
  }

  const x11: {
    createClient(
      options: { display: string; stream?: Duplex; shm: false },
      done: Callback<Display>,
    ): Client;
  };
  export default x11;
}
