import {
  Conversation,
  type Compaction,
  type ConversationStore,
  type Image,
  type KnownFile,
  type UserPart,
} from 'agent-harness';
import type { Log } from '../lib/log.ts';
import type { Places } from '../lib/places.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import { sayAdapters, type Adapters } from '../services/manifests/adapters.ts';
import type { Memory } from '../services/memory/memory.ts';
import type { ProjectNotes } from '../services/projects/notes.ts';
import type { Projects } from '../services/projects/projects.ts';
import type { Now } from '../services/time/clock.ts';
import { inlinedVersions } from '../services/workspace/inlined-versions.ts';
import { requestParts } from '../services/workspace/prompt.ts';
import type { Settings } from '../settings/schema.ts';
import type { InlinedFile } from '../settings/workspace-files.ts';
import type { LiveConversation } from './live-conversation.ts';

export interface OpeningParts {
  places: Places;
  settings: { readonly current: Settings };
  projects: Pick<Projects, 'adapters'>;
  projectNotes: ProjectNotes;
  live: LiveConversation;
  compaction: (quick: boolean) => Promise<Compaction>;
  memory: Pick<Memory, 'recall'>;
  log: Log;
}

/** A model's turn starts with all of this. */
export interface Opening {
  input: UserPart[];
  images: Image[];
  files: KnownFile[];
  compaction: Compaction;
  conversation: Conversation;
  afresh: boolean;
  adapters: Adapters | undefined;
}

const NOWHERE: ConversationStore = {
  create: () => undefined,
  append: () => undefined,
  restart: () => undefined,
  load: () => undefined,
};

/** A turn that stands apart remembers nothing, and doesn't hold the first meeting. */
const NOT_WHEN_APART: string[] = ['MEMORY.md', 'BOOTSTRAP.md'] satisfies InlinedFile[];

/** Gathers what the model is told with a request: what has changed, what bears on it, and what came with it. */
export class Openings {
  readonly #parts: OpeningParts;

  constructor(parts: OpeningParts) {
    this.#parts = parts;
  }

  open(request: TurnRequest, now: Now, signal: AbortSignal): Promise<Opening> {
    const { live } = this.#parts;
    return this.#gather(request, now, signal, request.once ? unstored : live.open.bind(live));
  }

  /** Gives the same and stores nothing, not even a conversation that this request would be the first of. */
  preview(request: TurnRequest, now: Now, signal: AbortSignal): Promise<Opening> {
    const { live } = this.#parts;
    return this.#gather(request, now, signal, (start) => live.resume() ?? unstored(start));
  }

  async #gather(
    request: TurnRequest,
    now: Now,
    signal: AbortSignal,
    conversationFrom: (start: Compaction) => Conversation,
  ): Promise<Opening> {
    const { places, settings, projects, projectNotes, live } = this.#parts;
    const { text, folder, once, attached = [] } = request;
    // This comes before the prompt is made, so that a change in between counts as one that the model hasn't seen.
    const files = await inlinedVersions(places.workspace);
    const usual = await this.#parts.compaction(request.transcribed ?? false);
    const compaction = once ? withoutMemory(usual) : usual;
    const conversation = conversationFrom(compaction);
    const silenceMs = settings.current.fresh_after_minutes * 60_000;
    const afresh = live.needsFreshStart(conversation.head.id, silenceMs);
    const adapters = folder === undefined ? undefined : await projects.adapters(folder);
    const notes = await projectNotes.unseen(
      folder === undefined ? [] : [folder],
      afresh ? [] : conversation.history(),
    );
    const input = [
      ...conversation.catchUp(compaction.system),
      ...(once ? [] : await this.#recall(text, conversation, compaction, afresh, signal)),
      ...notesOn(adapters),
      ...notes.map((note) => ({ type: 'attachment' as const, text: note, isLocal: true })),
      ...requestParts(request, now),
    ];
    const images = attached.flatMap(({ image }) => image ?? []);
    return { input, images, files, compaction, conversation, afresh, adapters };
  }

  /** A turn can do without its memories, so a broken index doesn't stop it. */
  #recall(
    text: string,
    live: Conversation,
    { system }: Compaction,
    afresh: boolean,
    signal: AbortSignal,
  ): Promise<UserPart[]> {
    const { memory, log } = this.#parts;
    const context = { conversation: live.head.id, system, history: live.history(), afresh };
    return memory.recall(text, context, signal).catch((error: unknown) => {
      if (!signal.aborted) log.warn({ err: error }, 'recall failed');
      return [];
    });
  }
}

function unstored({ system, tools }: Compaction): Conversation {
  return Conversation.start(NOWHERE, system, tools);
}

function withoutMemory(compaction: Compaction): Compaction {
  return {
    ...compaction,
    system: compaction.system.filter(({ key }) => !NOT_WHEN_APART.includes(key)),
    memory: { keep: () => Promise.resolve() },
  };
}

function notesOn(adapters: Adapters | undefined): UserPart[] {
  const lines = adapters ? sayAdapters(adapters) : [];
  return lines.length > 0
    ? [{ type: 'note', text: ['In this project, use:', ...lines].join('\n') }]
    : [];
}
