import { readFile } from 'node:fs/promises';
import { BUS_DAEMON } from './bus.ts';
import type { LazyBus } from './lazy-bus.ts';

/** Gives the arguments that the owner of a name was started with, or none where they can't be seen. */
export async function argumentsOf(bus: LazyBus, name: string): Promise<string[]> {
  const commandLine = await bus
    .at(BUS_DAEMON)
    .call('GetConnectionUnixProcessID', 's', name)
    .then((pid) => readFile(`/proc/${Number(pid)}/cmdline`, 'utf8'))
    .catch(() => '');
  return commandLine.split('\0');
}
