import type { Desktop } from '../../platform/desktop.ts';
import type { Master } from '../../master/master.ts';
import type { MemorySearch } from '../../services/memory/search.ts';
import type { Confirm } from '../../policy/gate.ts';
import type { Source, State } from '../../protocol/events.ts';
import type { TurnRequest } from '../../protocol/requests.ts';
import type { SettingsFile } from '../../settings/settings-file.ts';
import type { Facts } from '../../store/facts.ts';
import { Problem } from '../../lib/errors.ts';
import type { Log } from '../../lib/log.ts';
import type { Timers } from '../../services/time/timers.ts';
import type { Undo } from '../../services/undo/undo.ts';
import type { Grammar } from '../../assistant/routing/grammar.ts';
import type { ToolRoles } from '../../protocol/roles.ts';
import { callByRole } from '../../skills/declarations.ts';
import type { Speech } from '../../voice/output/speech.ts';
import type { Workspace } from '../../services/workspace/workspace.ts';
import { Background } from '../../assistant/idle-work.ts';
import { checkRequest, checkText } from '../../assistant/check-request.ts';
import { Dialogue } from '../../voice/driver.ts';
import { Ducker } from '../../voice/output/ducker.ts';
import type { EventStream } from '../../assistant/event-stream.ts';
import type { HarnessBridge } from '../../assistant/harness-bridge.ts';
import { Ringer } from '../../voice/output/ringer.ts';
import { Status } from '../../assistant/status.ts';
import { TurnQueue } from '../../assistant/scheduler.ts';
import { takeTurn, type TurnParts } from '../../assistant/take-turn.ts';
import { Voice, type Audio } from '../../voice/output/speaker.ts';
import { Waiting } from '../../assistant/waiting.ts';

export interface AssistantParts {
  bridge: HarnessBridge;
  grammar: Grammar;
  roles: ToolRoles;
  master: Master;
  search: MemorySearch;
  settings: SettingsFile;
  workspace: Workspace;
  facts: Facts;
  timers: Timers;
  desktop: Desktop;
  undo: Undo;
  events: EventStream;
  log: Log;
  confirm: Confirm | undefined;
  audio: Audio | undefined;
}

/** A key that is down for longer is being held to talk. */
const TAP_MS = 500;
/** An idle connection is closed after four seconds. */
const REWARM_MS = 3000;

/** What the shell, D-Bus and the command line can ask of Jarvis. None of it approves anything. */
export class Assistant {
  readonly events: EventStream;
  readonly #status = new Status(() => {
    this.#onState();
  });
  readonly #queue = new TurnQueue(this.#status);
  readonly #sayings = new Waiting();
  readonly #parts: AssistantParts;
  readonly #background: Background;
  readonly #turnParts: TurnParts;
  readonly #ringer: Ringer;
  readonly #spoken: { voice: Voice; dialogue: Dialogue; ducker: Ducker } | undefined;
  #muted = false;
  #tidies = false;
  #pressedAt = 0;
  #warmedAt = -Infinity;

  constructor(parts: AssistantParts) {
    const { bridge, events, log, confirm, audio, timers, desktop, undo, facts, workspace } = parts;
    this.#parts = parts;
    this.#background = new Background(log);
    this.events = events;
    const [status, emit] = [this.#status, events.emit];
    if (audio) {
      const voice = new Voice({ ...parts, audio, status, emit });
      const dialogue = new Dialogue({
        ...parts,
        audio,
        voice,
        status,
        emit,
        name: () => workspace.name,
        isInstant: async (text) =>
          (await parts.grammar.recognise(text, desktop.applications)) !== undefined,
        warm: this.#warm,
        submit: (request) => this.#submit(request, 'voice'),
      });
      this.#spoken = { voice, dialogue, ducker: new Ducker(desktop.sound, facts) };
    }
    this.#turnParts = {
      bridge,
      confirm,
      undo,
      status,
      emit,
      log,
    };
    const snooze = (id: string): void => {
      this.ask({ text: 'Snooze', call: callByRole(parts.roles, 'snoozes', { id }) }, 'text');
    };
    this.#ringer = new Ringer({
      timers,
      desktop,
      status,
      voice: this.#spoken?.voice,
      emit,
      snooze,
    });
  }

  get state(): State {
    return this.#status.state;
  }

  get hearsSpeech(): boolean {
    return this.#spoken?.dialogue.hearing.busy ?? false;
  }

  get muted(): boolean {
    return this.#muted;
  }

  set muted(muted: boolean) {
    if (muted === this.#muted) return;
    this.#muted = muted;
    if (this.#spoken) this.#spoken.dialogue.hearing.muted = muted;
    this.#announce();
  }

  /** Takes a turn that is answered silently, and gives its id. */
  ask(request: TurnRequest, source: Exclude<Source, 'voice'>): string {
    checkRequest(request);
    return this.#submit(request, source);
  }

  listen(): void {
    this.#needMicrophone().listen();
    this.#ringer.silence();
  }

  dictate(): void {
    this.#needMicrophone().dictate();
  }

  /** The hotkey listens when it is the user's turn, and otherwise stops. Only a portal reports its release. */
  press(holdable = false): void {
    const hearing = this.#spoken?.dialogue.hearing;
    this.#pressedAt = performance.now();
    if (this.state !== 'idle' && (hearing?.attention !== 'follow_up' || hearing.busy)) this.stop();
    else {
      this.listen();
      if (hearing && holdable) hearing.key = 'held';
    }
  }

  release(): void {
    if (this.#spoken)
      this.#spoken.dialogue.hearing.key =
        performance.now() - this.#pressedAt > TAP_MS ? 'released' : 'up';
  }

  say(text: string): void {
    checkText(text);
    const { voice } = this.#needSpoken();
    void this.#sayings.add(() => voice.say(text));
  }

  meterMicrophone(on: boolean): void {
    (on ? this.#needMicrophone() : this.#needSpoken().dialogue).hearing.metered = on;
  }

  /** Says something that wants an answer, and then listens. */
  async prompt(text: string): Promise<void> {
    const { voice, dialogue } = this.#needSpoken();
    this.events.emit({ type: 'notice', level: 'info', text });
    await voice.announce(undefined, text);
    if (this.state === 'idle') dialogue.hearing.attend('request');
  }

  cancel(turn: string): void {
    this.#queue.cancel(turn);
  }

  /** Ends listening, speech, ringing, the running turn and those that wait. */
  stop(): void {
    this.#ringer.silence();
    this.#spoken?.dialogue.stop();
    this.#queue.cancelAll();
  }

  newConversation(): void {
    this.stop();
    this.#turnParts.bridge.endConversation();
  }

  /** Resolves when no turn is left. */
  drained(): Promise<void> {
    return this.#queue.drained();
  }

  /** Opens or closes the microphone for the wake word, as the settings now say. */
  followSettings(): void {
    this.#spoken?.dialogue.hearing.refresh();
    this.#onState();
  }

  /** From now on, rings whatever falls due. */
  ringWhenDue(): void {
    this.#ringer.start();
  }

  /** From now on, indexes memory and compacts the conversation whenever Jarvis is idle. */
  tidyWhenIdle(): void {
    this.#tidies = true;
    if (this.state === 'idle') this.#tidy();
  }

  async close(): Promise<void> {
    this.#tidies = false;
    this.#ringer.close();
    if (this.#spoken) this.#spoken.dialogue.hearing.muted = true;
    this.stop();
    await this.drained();
    await Promise.all([this.#background.stop(), this.#spoken?.ducker.restore()]);
  }

  /** An instant command runs beside whatever is under way. A spoken request for the model takes its place, and others wait. */
  #submit(given: TurnRequest, source: Source): string {
    return this.#queue.add(async (id, signal, place) => {
      const instant =
        given.call || given.attachment
          ? undefined
          : await this.#parts.grammar.recognise(given.text, this.#parts.desktop.applications);
      const request = { ...given, call: given.call ?? instant?.call };
      const route = request.call || instant ? 'instant' : 'model';
      if (source === 'voice') this.#ringer.silence();
      if (instant?.intent === 'dismiss') {
        this.#ringer.silence();
        this.#spoken?.dialogue.stop();
        this.#queue.cancelAll(id);
      }
      const beside =
        route === 'instant' && (!request.call || this.#turnParts.bridge.isQuick(request.call));
      const replaces = source === 'voice' && route === 'model';
      await place(beside ? 'beside' : replaces ? 'instead' : 'last');
      if (!beside) await this.#background.stop();
      const take = (whole: TurnRequest, speech?: Speech): Promise<void> =>
        takeTurn(
          { id, request: whole, route, source, signal, speech },
          { ...this.#turnParts, confirm: this.#confirmFor(speech) },
        );
      const spoken = source === 'voice' && instant?.intent !== 'dismiss' ? this.#spoken : undefined;
      await (spoken ? spoken.dialogue.converse(request, signal, take) : take(request));
    }, source === 'voice');
  }

  #confirmFor(speech: Speech | undefined): Confirm | undefined {
    const { confirm } = this.#turnParts;
    return confirm && (this.#spoken?.dialogue.withVoice(confirm, speech) ?? confirm);
  }

  /** The turn reports a broken file. Reading it now lets a mended recogniser hear this utterance. */
  readonly #warm = (): void => {
    const { settings, master, bridge, search } = this.#parts;
    if (performance.now() - this.#warmedAt < REWARM_MS) return;
    this.#warmedAt = performance.now();
    settings
      .load()
      .then(() => master.warmRecogniser())
      .catch(() => undefined);
    if (this.#queue.isEmpty)
      this.#inBackground((signal) => Promise.all([bridge.warm(signal), search.warm(signal)]));
  };

  #tidy(): void {
    if (!this.#tidies) return;
    const { bridge, search } = this.#parts;
    this.#inBackground(async (signal) => {
      await bridge.tidy(signal).finally(async () => {
        signal.throwIfAborted();
        await search.catchUp(signal);
      });
    });
  }

  /** Broken settings may have been meant to name another model, or to be stricter. */
  #inBackground(work: (signal: AbortSignal) => Promise<unknown>): void {
    this.#background.start(async (signal) => {
      await this.#parts.settings.load();
      if (!signal.aborted) await work(signal);
    });
  }

  #needSpoken(): { voice: Voice; dialogue: Dialogue } {
    if (this.#spoken) return this.#spoken;
    throw new Problem(
      'This Jarvis has no microphone or speaker. Start the tray app with "jarvis".',
    );
  }

  #needMicrophone(): Dialogue {
    const { dialogue } = this.#needSpoken();
    if (this.#muted) throw new Problem('The microphone is muted. Unmute it from the tray.');
    return dialogue;
  }

  #onState(): void {
    const { state } = this;
    this.#announce();
    if (state === 'idle') this.#tidy();
    const audible = state === 'listening' || state === 'speaking';
    if (audible || state === 'idle')
      this.#spoken?.ducker.set(audible && this.#parts.settings.current.ducking);
  }

  #announce(): void {
    const wakeWord = this.#spoken !== undefined && this.#parts.settings.current.wake_word;
    this.events.emit({ type: 'status', state: this.state, muted: this.#muted, wakeWord });
  }
}
