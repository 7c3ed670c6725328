import type { Message, ToolCall, ToolMessage } from 'agent-harness';
import type { ThreadCall, ThreadPart, ThreadTurn } from '../../protocol/window/conversations.ts';
import type { LoggedCall, TurnRows } from '../../store/threads.ts';
import type { TurnRecord } from '../../store/turn-records.ts';

/** The note that tells a conversation of a job's end starts so. */
export const JOB_NEWS = 'Background job';
const MAX_FAILURE_CHARACTERS = 300;

/** Joins a turn's messages, its calls in the activity log and its record into what the user reads. */
export function threadTurnOf(
  { id, at, messages, calls }: TurnRows,
  record: TurnRecord | undefined,
  undoable: boolean,
): ThreadTurn {
  // A summary's message only repeats what earlier ones hold.
  const said = messages.filter(
    (message) => message.role !== 'user' || !message.content.some(({ type }) => type === 'summary'),
  );
  const isInstant = said.some((message) => message.role !== 'tool' && message.direct);
  const [logged, shown] = [[...calls], [...(record?.calls ?? [])]];
  const results = said.filter((message) => message.role === 'tool');
  const callOf = (call: Pick<ToolCall, 'id' | 'name'>): ThreadCall[] => {
    const { card, asks } = takeFirst(shown, (one) => one.id === call.id) ?? {};
    const facts = factsOf(
      call,
      takeFirst(logged, (one) => one.id === call.id),
      takeFirst(results, ({ callId }) => callId === call.id),
    );
    // The call did nothing and didn't fail, and the reply is its question.
    return asks ? [] : [{ ...facts, card }];
  };
  // An instant command's call is in the activity log alone.
  const parts: ThreadPart[] = isInstant
    ? calls.flatMap(({ id: call }) => callOf({ id: call, name: '' }))
    : [];
  for (const message of said)
    for (const part of message.role === 'assistant' ? message.content : jobNewsIn(message)) {
      if (part.type === 'tool_call') parts.push(...callOf(part));
      else if (part.type === 'text' && part.text !== record?.problem)
        parts.push({ kind: 'text', text: part.text });
    }
  return {
    id,
    at,
    request: requestIn(said),
    files: record?.files ?? [],
    parts,
    state: stateOf(said, record),
    problem: record?.problem,
    isInstant,
    undoable,
  };
}

/** A job's result that may hold someone else's words is stored as an attachment, in a message with no request. */
function jobNewsIn(message: Message): { type: 'text'; text: string }[] {
  const [note, news] = message.role === 'user' ? message.content : [];
  const isNews = note?.text.startsWith(JOB_NEWS) && news?.type === 'attachment';
  return isNews ? [{ type: 'text', text: news.text }] : [];
}

function requestIn(messages: Message[]): string {
  return messages
    .flatMap((message) => (message.role === 'user' ? message.content : []))
    .flatMap(({ type, text }) => (type === 'text' ? text : []))
    .join('\n');
}

function stateOf(messages: Message[], record: TurnRecord | undefined): ThreadTurn['state'] {
  if (record?.problem !== undefined) return 'failed';
  const last = messages.at(-1);
  if (last && jobNewsIn(last).length > 0) return 'done';
  // An answer that was whole counts as done, even if the user stopped its reading aloud.
  return last?.role === 'assistant' && last.final ? 'done' : 'stopped';
}

function factsOf(
  { id, name }: Pick<ToolCall, 'id' | 'name'>,
  logged: LoggedCall | undefined,
  result: ToolMessage | undefined,
): ThreadCall {
  const status = result?.status ?? logged?.status ?? 'unfinished';
  // A call that moved to a job is answered at once with a note, and the log tells how it really ended.
  const ending = status === 'ok' ? (logged?.status ?? status) : status;
  return {
    kind: 'call',
    id,
    summary: logged?.summary ?? name,
    status: ending === 'cancelled' || ending === 'unfinished' ? 'stopped' : ending,
    // The log keeps a whole reason, where a long result is cut.
    reason: logged?.reason ?? (status === 'denied' ? result?.text : undefined),
    failure:
      status === 'error'
        ? result?.text.split('\n')[0]?.slice(0, MAX_FAILURE_CHARACTERS)
        : undefined,
  };
}

/** Some models use a call's id again, so each entry is matched only once. */
function takeFirst<T>(items: T[], matches: (item: T) => boolean): T | undefined {
  const at = items.findIndex(matches);
  return at < 0 ? undefined : items.splice(at, 1)[0];
}
