import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, Problem } from '../../../lib/errors.ts';
import { readUserFolders } from '../../../lib/files/user-folders.ts';
import { expandHome, tilde, type Places } from '../../../lib/places.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { conversationMethods } from '../../../protocol/window/conversations.ts';
import { History } from '../../../services/conversations/history.ts';
import { transcriptOf } from '../../../services/conversations/transcript.ts';
import { wordsOfQuery } from '../../../services/memory/said.ts';
import type { Jarvis } from '../assemble.ts';

const TURNS_AT_ONCE = 30;
const FILE_NAME_CHARACTERS = 60;
const GONE = 'That conversation has been deleted.';

type Parts = Pick<
  Jarvis,
  | 'assistant'
  | 'conversations'
  | 'desktop'
  | 'facts'
  | 'memory'
  | 'places'
  | 'routines'
  | 'search'
  | 'threads'
  | 'turnRecords'
  | 'undo'
  | 'workspace'
>;

/** Serves the list of conversations and their threads. */
export function conversationHandlers({
  assistant,
  conversations,
  desktop,
  facts,
  memory,
  places,
  routines,
  search,
  threads,
  turnRecords,
  undo,
  workspace,
}: Parts): WindowHandlers<keyof typeof conversationMethods> {
  const history = new History({
    threads,
    records: turnRecords,
    canUndo: (turn) => undo.canReverse(turn),
  });
  /** One that was opened for a request that never came has nothing to show. */
  const current = (): string | undefined => threads.rowOf(facts.get('conversation') ?? '')?.id;
  const transcript = (id: string): { title: string; text: string } => {
    const thread = history.read(id, { count: Infinity });
    if (!thread) throw new Problem(GONE);
    return { title: thread.title, text: transcriptOf(thread.title, thread.turns, workspace.name) };
  };
  const checkNotInBackground = (id: string): void => {
    const working = [
      ...assistant.turnsOfJobs,
      ...routines.latest(20).flatMap((run) => (run.outcome === 'running' ? run.id : [])),
    ];
    if (conversations.turnsOf(id).some((turn) => working.includes(turn)))
      throw new Problem(
        'A job or a routine is still at work in this conversation. Try again when it is done.',
      );
  };
  return {
    async conversations({ query, count }) {
      const words = wordsOfQuery(query);
      const rows =
        words.length === 0
          ? history.recent(count + 1)
          : history.matching(words, await search.saidWith(words), count + 1);
      return { rows: rows.slice(0, count), hasMore: rows.length > count, current: current() };
    },
    thread: ({ id, before, back }) =>
      history.read(id, { before, back, count: TURNS_AT_ONCE }) ?? null,
    findConversation: ({ turn }) =>
      (turn === undefined ? current() : conversations.ofTurn(turn)) ?? null,
    async continueConversation({ id, waits }, { signal, onProgress }) {
      if (waits && id !== facts.get('conversation') && assistant.isAnswering) {
        onProgress('waiting');
        await assistant.drained();
        signal.throwIfAborted();
      }
      if (id !== undefined && !threads.rowOf(id)) throw new Problem(GONE);
      if (id !== undefined && conversations.isOfBackgroundWork(id)) checkNotInBackground(id);
      await assistant.continueConversation(id);
    },
    sendMessage: ({ text }) =>
      assistant.attachments.sendWhenRead((attached) => assistant.ask({ text, attached }, 'text')),
    renameConversation({ id, title }) {
      threads.rename(id, title.trim() || undefined);
    },
    copyConversation: ({ id }) => desktop.clipboard.write(transcript(id).text),
    exportConversation: ({ id }) => saveInDownloads(transcript(id), places),
    async deleteConversation({ id }) {
      checkNotInBackground(id);
      if (facts.get('conversation') === id) {
        assistant.newConversation();
        await assistant.drained();
      }
      await memory.deleteConversation(id);
    },
  };
}

/** A file that is already there is never replaced. */
async function saveInDownloads(
  { title, text }: { title: string; text: string },
  places: Places,
): Promise<string> {
  const { download = '~/Downloads' } = await readUserFolders(places.userDirs);
  const folder = expandHome(download, places.home);
  const words = title.replace(/[^\p{L}\p{N}\p{M}'’-]+/gu, ' ').trim();
  const name = Array.from(words).slice(0, FILE_NAME_CHARACTERS).join('').trim() || 'Conversation';
  await mkdir(folder, { recursive: true });
  for (let copy = 1; ; copy++) {
    const path = join(folder, copy === 1 ? `${name}.md` : `${name} (${copy}).md`);
    try {
      await writeFile(path, text, { flag: 'wx', mode: 0o600 });
      return tilde(path, places.home);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
  }
}
