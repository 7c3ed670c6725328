import type { Message } from 'agent-harness';

/**
 * Whether the user or a result wrote this very address. The model could also make a result say an
 * address of its own, by echoing it or by writing a file and reading it back. So once it has had that
 * chance, only the user and other machines count, and nothing does once it has written the address itself.
 */
export function wasGiven(url: string, history: readonly Message[]): boolean {
  const bare = RegExp.escape(url.replace(/^https?:\/\//i, '').replace(/\/$/, ''));
  const whole = new RegExp(`(?<![\\w.@-])${bare}/?(?=[.,;:!?]*([\\s"'<>)\\]]|$))`);
  const shapedAt = firstShaped(history);
  let authored = false;
  return history.some((message, at) => {
    const local = !authored && at < shapedAt;
    if (message.role === 'user') {
      return message.content.some(
        ({ type, text }) => (type === 'text' || (local && type !== 'summary')) && whole.test(text),
      );
    }
    if (message.role === 'assistant')
      authored ||= whole.test(JSON.stringify(message.content).replace(/\\[nt"]/g, ' '));
    return (
      message.role === 'tool' &&
      message.status === 'ok' &&
      (local || (!authored && message.origin === 'remote')) &&
      whole.test(message.text)
    );
  });
}

function firstShaped(history: readonly Message[]): number {
  const tainted = history.findIndex(({ untrusted }) => untrusted);
  const shaped = history.findIndex(
    (message, at) =>
      tainted >= 0 && at > tainted && message.role === 'tool' && message.origin === 'model',
  );
  // A summary keeps the mark, but not what was done before it.
  const first = history[0];
  if (
    first?.untrusted &&
    first.role === 'user' &&
    first.content.some(({ type }) => type === 'summary')
  )
    return 0;
  return shaped < 0 ? Infinity : shaped;
}
