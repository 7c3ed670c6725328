import {
  Conversation,
  runTurn,
  type ConversationStore,
  type HarnessEvent,
  type Section,
  type Tool,
  type TurnResult,
} from 'agent-harness';
import type { Master } from '../master/master.ts';
import { createGate, type Confirm } from '../policy/gate.ts';
import type { Territory } from '../policy/territory.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { Facts } from '../store/facts.ts';
import type { Redact } from '../system/keys.ts';
import type { Places } from '../system/places.ts';
import { groundSection, requestParts } from '../workspace/prompt.ts';
import type { Workspace } from '../workspace/workspace.ts';

const CONFIRMATION_MS = 120_000;

export interface BridgeParts {
  places: Places;
  settings: SettingsFile;
  workspace: Workspace;
  master: Pick<Master, 'model'>;
  tools: Tool[];
  conversations: ConversationStore;
  facts: Facts;
  territory: () => Promise<Territory>;
  redact: Redact;
}

export interface BridgedTurn {
  id: string;
  request: TurnRequest;
  signal: AbortSignal;
  confirm: Confirm | undefined;
  emit: (event: HarnessEvent) => void;
}

/** Gives the harness what a turn needs from Jarvis: the prompt, the tools, the model and the gate. */
export class HarnessBridge {
  readonly #parts: BridgeParts;
  #conversation: Conversation | undefined;

  constructor(parts: BridgeParts) {
    this.#parts = parts;
  }

  async run({ id, request, signal, confirm, emit }: BridgedTurn): Promise<TurnResult> {
    const { settings, master, tools, territory, workspace, redact } = this.#parts;
    const { permissions, limits } = await settings.load();
    const model = master.model(request.model);
    const sections = await this.#sections();
    if (request.newConversation) this.endConversation();
    const conversation = this.#open(sections);
    const input = [...conversation.catchUp(sections), ...requestParts(request, new Date())];
    const result = await runTurn(input, {
      id,
      conversation,
      model,
      tools,
      gate: createGate({ territory, confirm, patienceMs: CONFIRMATION_MS }),
      mode: permissions,
      limits: { steps: limits.steps, tokens: limits.tokens, replyTokens: limits.reply_tokens },
      signal,
      emit,
      redact,
    });
    // Records the end of the ritual, if this turn ended it.
    await workspace.ritualIsOpen();
    return result;
  }

  /** The next turn starts a new one. */
  endConversation(): void {
    this.#parts.facts.clear('conversation');
    this.#conversation = undefined;
  }

  async #sections(): Promise<Section[]> {
    const { places, workspace, redact } = this.#parts;
    const sections = [await groundSection(places), ...(await workspace.sections())];
    return sections.map(({ key, text }) => ({ key, text: redact(text) }));
  }

  #open(sections: Section[]): Conversation {
    const { conversations, facts, tools } = this.#parts;
    const id = facts.get('conversation');
    if (id !== undefined) this.#conversation ??= Conversation.resume(conversations, id);
    if (this.#conversation) return this.#conversation;
    const started = Conversation.start(conversations, sections, tools);
    facts.set('conversation', started.head.id);
    return (this.#conversation = started);
  }
}
