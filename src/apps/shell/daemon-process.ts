import { fork, type ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { ToShell, type ToDaemon } from '../../protocol/shell-channel.ts';
import { afterCrash, keepsCrashing } from '../../lib/processes/crashes.ts';
import { KEYS_ON_STDIN } from '../../lib/secrets/keys.ts';

export interface DaemonEvents {
  onMessage: (message: ToShell) => void;
  onCrash: () => void;
}

/** Runs the daemon on Electron's own Node, and starts it again when it dies. It ends when the shell quits. */
export class DaemonProcess {
  readonly #script: string;
  readonly #listener = Promise.withResolvers<DaemonEvents>();
  readonly #keys = process.argv.includes(KEYS_ON_STDIN) ? readKeys() : {};
  #child: ChildProcess | undefined;
  /** Holds messages until the daemon is ready. */
  #backlog: ToDaemon[] | undefined;
  #crashes: number[] = [];
  #hasEnded = false;

  constructor(script: string) {
    this.#script = script;
  }

  /** The daemon starts before Electron is ready, so its messages wait until this is called. */
  listen(events: DaemonEvents): void {
    this.#listener.resolve(events);
  }

  start(): void {
    if (this.#child || this.#hasEnded) return;
    const child = fork(this.#script, {
      env: { ...process.env, ...this.#keys, ELECTRON_RUN_AS_NODE: '1' },
      execArgv: ['--max-semi-space-size=2'],
      serialization: 'advanced',
    });
    this.#child = child;
    this.#backlog = [];
    child.on('message', (raw) => {
      void this.#listener.promise.then(this.#receive.bind(this, ToShell.parse(raw)));
    });
    // A send that fails because the daemon died is followed by its exit.
    child.on('error', () => undefined);
    child.on('exit', () => {
      void this.#listener.promise.then((events) => {
        if (this.#child === child) this.#crashed(events);
      });
    });
  }

  /** After a fatal error, the user's next command tries again: they may have fixed the cause. */
  send(message: ToDaemon): void {
    const fromUser = message.type === 'command' || message.type === 'rpc_call';
    if (fromUser) this.start();
    if (!this.#backlog) this.#child?.send(message);
    // Sound and replies were meant for the daemon that has gone.
    else if (fromUser || ['rpc_cancel', 'main_window_closed'].includes(message.type))
      this.#backlog.push(message);
  }

  /** Stops it for good. A window may still send a request as it closes, which mustn't start another. */
  end(): void {
    this.#hasEnded = true;
    this.#stop();
  }

  #stop(): void {
    this.#child?.kill();
    this.#child = undefined;
  }

  #receive(message: ToShell, events: DaemonEvents): void {
    if (message.type === 'fatal' || message.type === 'erased') this.#stop();
    events.onMessage(message);
    if (message.type !== 'ready') return;
    const backlog = this.#backlog ?? [];
    this.#backlog = undefined;
    for (const waiting of backlog) this.send(waiting);
  }

  #crashed(events: DaemonEvents): void {
    this.#child = undefined;
    this.#crashes = afterCrash(this.#crashes);
    events.onCrash();
    if (!keepsCrashing(this.#crashes)) this.start();
    else {
      const message = 'Jarvis keeps crashing. Start "jarvis" in a terminal to see why.';
      events.onMessage({ type: 'fatal', message });
    }
  }
}

function readKeys(): Record<string, string> {
  return z.record(z.string(), z.string()).parse(JSON.parse(readFileSync(0, 'utf8')));
}
