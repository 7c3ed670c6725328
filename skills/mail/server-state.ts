import type { Mailbox, SkillContext } from '../../src/skills/api.ts';

/** After a change was cut off, every tool that changes something first looks at the server. A dead one must not hold them up. */
const PATIENCE_MS = 10_000;
const REST_MS = 60_000;
const WRITING_MS = 60_000;

interface ServerState<T> {
  read(mailbox: Mailbox, key: string): Promise<T>;
  write(mailbox: Mailbox, key: string, value: T): Promise<void>;
}

interface Edit<T> {
  turn: string;
  key: string;
  undone: string;
  to: T;
}

/** Gives a function that changes something on the mail server so that it can be undone. The name is stored, so never rename it. */
export function trackOnServer<T>(
  { mail, undo }: SkillContext,
  name: string,
  state: ServerState<T>,
): (mailbox: Mailbox, edit: Edit<T>) => Promise<void> {
  /** A change uses its caller's connection. An undo opens its own. */
  const open = new Map<string, Mailbox>();
  let silentAt = -Infinity;
  const connected = async <R>(
    key: string,
    ms: number,
    work: (mailbox: Mailbox) => Promise<R>,
  ): Promise<R> => {
    const mailbox = open.get(key);
    if (mailbox) return work(mailbox);
    const silent = new Error("The mail server doesn't answer. Try again in a minute.");
    if (performance.now() - silentAt < REST_MS) throw silent;
    const deadline = AbortSignal.timeout(ms);
    return mail.use(deadline, work).catch((error: unknown) => {
      if (!deadline.aborted) throw error;
      silentAt = performance.now();
      throw silent;
    });
  };
  const change = undo.track<T>(name, {
    read: (key) => connected(key, PATIENCE_MS, (mailbox) => state.read(mailbox, key)),
    write: (key, value) =>
      connected(key, WRITING_MS, (mailbox) => state.write(mailbox, key, value)),
  });
  return async (mailbox, edit) => {
    open.set(edit.key, mailbox);
    await change(edit).finally(() => open.delete(edit.key));
  };
}
