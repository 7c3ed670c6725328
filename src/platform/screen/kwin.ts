import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TimedOut, withTimeout } from 'agent-harness';
import { Message } from 'dbus-next';
import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import { Rect, type Point } from '../../protocol/geometry.ts';
import type { LazyBus, Service } from '../dbus/lazy-bus.ts';

const TIMEOUT_MS = 5000;

const KwinWindow = z.object({
  id: z.string(),
  application: z.string(),
  title: z.string(),
  pid: z.number(),
  active: z.boolean(),
  /** The task bar has it. Panels, menus and the desktop's background are windows too. */
  listed: z.boolean(),
  popup: z.boolean(),
  /** It is neither minimised nor on another desktop. */
  showing: z.boolean(),
  /** This includes the title bar. */
  frame: Rect,
  content: Rect,
  /** This includes the shadow, if the application draws its own. */
  surface: Rect,
});
export type KwinWindow = z.infer<typeof KwinWindow>;

/** The windows are listed from the bottom up. */
const Survey = z.object({ windows: z.array(KwinWindow), monitors: z.array(Rect) });
export type Survey = z.infer<typeof Survey>;

/** KWin runs this in its own JavaScript engine, before each request. */
const PRELUDE = `
const idOf = (window) => String(window.internalId).slice(1, 9);
const find = (id) => workspace.stackingOrder.find((window) => idOf(window) === id);
const boxOf = ({ x, y, width, height }) =>
  ({ x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) });
const isIn = (list, current) => list.length === 0 || Array.from(list).includes(current);
const describe = (window) => ({
  id: idOf(window),
  application: String(window.resourceClass),
  title: window.caption,
  pid: window.pid,
  active: window === workspace.activeWindow,
  listed: window.managed && !window.skipTaskbar && !window.popupWindow && (window.normalWindow || window.dialog),
  popup: window.popupWindow,
  showing: !window.minimized && !window.hidden &&
    isIn(window.desktops, workspace.currentDesktop) && isIn(window.activities, workspace.currentActivity),
  frame: boxOf(window.frameGeometry),
  content: boxOf(window.clientGeometry),
  surface: boxOf(window.bufferGeometry),
});
const survey = () => ({
  windows: workspace.stackingOrder.filter((window) => !window.deleted).map(describe),
  monitors: workspace.screens.map((screen) => boxOf(screen.geometry)),
});
const focus = (id) => {
  const window = find(id);
  if (window) workspace.activeWindow = window;
  return Boolean(window) && window === workspace.activeWindow;
};
const close = (id) => {
  const window = find(id);
  const closes = Boolean(window) && window.closeable;
  if (closes) window.closeWindow();
  return closes;
};`;

const Answer = z.union([z.object({ error: z.string() }), z.object({ result: z.unknown() })]);

/** Asks KDE's compositor about its windows, through its scripting interface. */
export class Kwin {
  readonly #session: LazyBus;

  constructor(session: LazyBus) {
    this.#session = session;
  }

  async survey(): Promise<Survey> {
    return Survey.parse(await this.#evaluate('survey()'));
  }

  async pointer(): Promise<Point> {
    const place = await this.#evaluate('{ x: workspace.cursorPos.x, y: workspace.cursorPos.y }');
    return Rect.pick({ x: true, y: true }).parse(place);
  }

  async focus(id: string): Promise<void> {
    if ((await this.#evaluate(`focus(${JSON.stringify(id)})`)) !== true)
      throw new Problem(
        "That window didn't get the focus. It may have closed, or have a dialog open.",
      );
  }

  async close(id: string): Promise<void> {
    if ((await this.#evaluate(`close(${JSON.stringify(id)})`)) !== true)
      throw new Problem("That window has gone, or KDE doesn't let it be closed.");
  }

  /** A script comes from a file, and can only answer by calling us. */
  async #evaluate(expression: string): Promise<unknown> {
    const scripting = this.#at('/Scripting', 'Scripting');
    const bus = await this.#session.open();
    const name = `jarvis_${randomUUID().replaceAll('-', '')}`;
    const { promise: answered, resolve } = Promise.withResolvers<string>();
    let hasAnswered = false as boolean;
    const hear = (message: Message): boolean => {
      if (message.path !== `/${name}`) return false;
      hasAnswered = true;
      resolve(String(message.body[0]));
      bus.raw.send(Message.newMethodReturn(message));
      return true;
    };

    await using cleanUp = new AsyncDisposableStack();
    bus.raw.addMethodHandler(hear);
    cleanUp.defer(() => {
      bus.raw.removeMethodHandler(hear);
    });
    const folder = await mkdtemp(join(tmpdir(), 'jarvis-kwin-'));
    cleanUp.defer(() => rm(folder, { recursive: true, force: true }));
    const file = join(folder, 'request.js');
    await writeFile(file, scriptOf(expression, bus.name, `/${name}`));
    const number = Number(await scripting.call('loadScript', 'ss', file, name));
    cleanUp.defer(() =>
      scripting.call('unloadScript', 's', name).then(
        () => undefined,
        () => undefined,
      ),
    );

    await this.#at(`/Scripting/Script${number}`, 'Script')
      .call('run')
      .catch(() => undefined);
    // KWin numbers a script by how many it has, so the number may be another script's.
    if (!hasAnswered) await scripting.call('start');
    const text = await withTimeout(TIMEOUT_MS, new AbortController().signal, () => answered).catch(
      (error: unknown) => {
        throw error instanceof TimedOut
          ? new Problem("KDE didn't answer when I asked for its windows. Try again.")
          : error;
      },
    );
    const answer = Answer.parse(JSON.parse(text));
    if ('error' in answer)
      throw new Problem(`KDE couldn't list its windows. This needs Plasma 6. (${answer.error})`);
    return answer.result;
  }

  #at(path: string, name: string): Service {
    const target = { destination: 'org.kde.KWin', path, interface: `org.kde.kwin.${name}` };
    return this.#session.at(target, "KDE's window manager, KWin, is not running.");
  }
}

function scriptOf(expression: string, busName: string, path: string): string {
  const target = [busName, path, 'org.jarvis.Script', 'Answer'].map((part) => JSON.stringify(part));
  return `${PRELUDE}
let answer;
try {
  answer = { result: ${expression} };
} catch (error) {
  answer = { error: String(error) };
}
callDBus(${target.join(', ')}, JSON.stringify(answer));`;
}
