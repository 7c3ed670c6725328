import { readFile } from 'node:fs/promises';
import { Variant } from 'dbus-next';
import { z } from 'zod';
import { writeAtomically } from '../../lib/files/atomic-write.ts';
import type { Rect } from '../../protocol/geometry.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';
import { Portal } from '../dbus/portal.ts';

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

/** Gives access to the monitors that the user has shared, until it is disposed of. */
export interface ScreenCast extends Disposable {
  readonly streams: Stream[];
}

/** Starts a session of the ScreenCast portal, which gives pictures and takes no input. */
export async function startScreenCast(
  bus: LazyBus,
  tokenFile: string,
  signal: AbortSignal,
): Promise<ScreenCast> {
  const portal = new Portal(bus, 'ScreenCast', signal);
  const session = await portal.createSession();
  const close = portal.closeSession.bind(portal, session);
  try {
    await portal.request('SelectSources', 'o', [session], {
      ...monitorOptions({ multiple: true }),
      ...(await rememberingOptions(tokenFile)),
    });
    const results = await portal.request('Start', 'os', [session, '']);
    await keepToken(tokenFile, results);
    return { streams: streamsIn(results), [Symbol.dispose]: close };
  } catch (error) {
    close();
    throw error;
  }
}

export function monitorOptions({ multiple }: { multiple: boolean }): Record<string, Variant> {
  return { types: new Variant('u', MONITORS), multiple: new Variant('b', multiple) };
}

/** With these options the desktop asks only once. */
export async function rememberingOptions(tokenFile: string): Promise<Record<string, Variant>> {
  const token = await readFile(tokenFile, 'utf8').catch(() => '');
  return {
    persist_mode: new Variant('u', UNTIL_REVOKED),
    ...(token && { restore_token: new Variant('s', token) }),
  };
}

/** Each token works once, so a session's results bring the next. */
export async function keepToken(file: string, results: Record<string, unknown>): Promise<void> {
  const { restore_token: token } = results;
  if (typeof token === 'string') await writeAtomically(file, token, 0o600);
}

export function streamsIn(results: Record<string, unknown>): Stream[] {
  return Streams.parse(results.streams).map(([node, { position, size }]) => ({
    node,
    box: { x: position[0], y: position[1], width: size[0], height: size[1] },
  }));
}
