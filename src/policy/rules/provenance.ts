import { addressKey, mentions, type Message, type UserPart } from 'agent-harness';

/** Who gave an address: the user, a search as one of its results, or a page or a file as a link. */
export type Giver = 'user' | 'search' | 'link';

/**
 * An address that the model made up has no giver. The model could also make a result say an address of its own, by
 * echoing it or by storing it and reading it back. So only other machines and files that it has never
 * written can give one, files only until it has changed something, and nothing once it has written the address itself.
 */
export function giverOf(url: string, history: readonly Message[]): Giver | undefined {
  const shapedAt = firstShaped(history);
  const givers = new Set<Giver | undefined>();
  let authored = false;
  for (const [at, message] of history.entries()) {
    const local = !authored && at < shapedAt;
    if (message.role === 'assistant') {
      authored ||= mentions(JSON.stringify(message.content).replace(/\\[nt"]/g, ' '), url);
    } else if (message.role === 'user') {
      for (const part of message.content)
        if (mentions(part.text, url)) givers.add(giverOfPart(part, local));
    } else if (message.status === 'ok') {
      const { origin, found = [], text } = message;
      if (!(origin === 'remote' ? !authored : origin === 'document' && local)) continue;
      if (found.some((result) => addressKey(result) === addressKey(url) && mentions(result, url)))
        givers.add('search');
      else if (mentions(text, url)) givers.add('link');
    }
  }
  return (['user', 'search', 'link'] as const).find((giver) => givers.has(giver));
}

function giverOfPart(part: UserPart, local: boolean): Giver | undefined {
  if (part.type === 'text') return 'user';
  if (!local || part.type === 'summary') return undefined;
  // A note holds a routine's instructions, or what the user once had Jarvis remember.
  if (part.type === 'note') return 'user';
  return part.written ? undefined : 'link';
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
