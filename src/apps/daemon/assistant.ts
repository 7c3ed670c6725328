import { checkRequest, checkText } from '../../assistant/check-request.ts';
import type { EventStream } from '../../assistant/event-stream.ts';
import type { IdleWork } from '../../assistant/idle-work.ts';
import type { JobAnnouncer } from '../../assistant/jobs/announcer.ts';
import { shownJob, type Jobs } from '../../assistant/jobs/jobs.ts';
import type { LiveConversation } from '../../assistant/live-conversation.ts';
import type { PendingAttachments } from '../../assistant/pending-attachments.ts';
import type { Scheduler } from '../../assistant/scheduler.ts';
import type { Status } from '../../assistant/status.ts';
import { Waiting } from '../../assistant/waiting.ts';
import { Problem } from '../../lib/errors.ts';
import type { Sound } from '../../protocol/audio.ts';
import type { Source, State } from '../../protocol/events.ts';
import type { TurnRequest } from '../../protocol/requests.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Dictation } from '../../voice/dictation/dictation.ts';
import type { VoiceDriver } from '../../voice/driver.ts';
import type { Ducker } from '../../voice/output/ducker.ts';
import type { Ringer } from '../../voice/output/ringer.ts';

export interface AssistantParts {
  scheduler: Scheduler;
  attachments: PendingAttachments;
  jobs: Jobs;
  announcer: JobAnnouncer;
  live: LiveConversation;
  idleWork: IdleWork;
  ringer: Ringer;
  status: Status;
  events: EventStream;
  settings: { readonly current: Settings };
  /** Both are absent when Jarvis runs with no shell. */
  voice: VoiceDriver | undefined;
  ducker: Ducker | undefined;
}

/** The shell, D-Bus and the command line control Jarvis through this class. Nothing in it approves a call. */
export class Assistant {
  readonly events: EventStream;
  readonly attachments: PendingAttachments;
  readonly #parts: AssistantParts;
  readonly #sayings = new Waiting();
  #muted = false;
  #tidies = false;

  constructor(parts: AssistantParts) {
    this.#parts = parts;
    this.events = parts.events;
    this.attachments = parts.attachments;
  }

  get state(): State {
    return this.#parts.status.state;
  }

  get muted(): boolean {
    return this.#muted;
  }

  set muted(muted: boolean) {
    if (muted === this.#muted) return;
    this.#muted = muted;
    this.#parts.voice?.dispatch({ type: 'mute', on: muted });
    this.#showStatus();
  }

  get dictation(): Dictation {
    return this.#needVoice().dictation;
  }

  /** This is true while the model has the current conversation, or a request waits for it. */
  get isAnswering(): boolean {
    return this.#parts.live.isHeld || this.#parts.scheduler.waiting.length > 0;
  }

  get turnsOfJobs(): string[] {
    return this.#parts.jobs.running.map(({ turn }) => turn);
  }

  /** Takes a turn that is answered silently, and gives its id. */
  ask(request: TurnRequest, source: Exclude<Source, 'voice'>): string {
    checkRequest(request);
    return this.#parts.scheduler.submit({ request, source });
  }

  listen(): void {
    this.#needVoice().dispatch({ type: 'listen' });
  }

  /** A hotkey is `holdable` when its release will be reported too. */
  dictate(holdable = false): void {
    this.#needVoice().dispatch({ type: 'dictate', holdable });
  }

  press(holdable = false): void {
    const { voice, scheduler } = this.#parts;
    const { workload } = scheduler;
    if (!voice && workload !== 'none') scheduler.interrupt();
    else this.#needVoice().dispatch({ type: 'hotkey', holdable, workload });
  }

  release(heldMs: number): void {
    this.#parts.voice?.dispatch({ type: 'key_released', heldMs });
  }

  say(text: string): void {
    checkText(text);
    const { speaker } = this.#needVoice();
    void this.#sayings.add(() => speaker.say(text));
  }

  /** Plays a sound as Jarvis's own speech, so that the microphone doesn't take it for the user. */
  async play(sound: Sound, signal: AbortSignal): Promise<void> {
    await this.#needVoice().speaker.announce('', signal, { sound });
  }

  meterMicrophone(on: boolean): void {
    this.#needVoice().dispatch({ type: 'meter', on });
  }

  /** Says something that wants an answer, and then listens. */
  async prompt(text: string): Promise<void> {
    const voice = this.#needVoice();
    const ending = await voice.speaker.announce(text);
    if (ending === 'heard' && this.state === 'idle') voice.dispatch({ type: 'invite' });
  }

  cancel(turn: string): void {
    this.#parts.scheduler.cancel(turn);
  }

  sendToBackground(turn: string): void {
    this.#parts.scheduler.sendToBackground(turn);
  }

  /** Ends listening, speech, ringing, the running turn and those that wait. Jobs go on. */
  stop(): void {
    const { voice, scheduler } = this.#parts;
    voice?.dispatch({ type: 'stop' });
    scheduler.stop();
  }

  newConversation(): void {
    this.stop();
    this.#parts.live.end();
  }

  /** Sends the next requests to a stored conversation, or with no id to a new one. */
  async continueConversation(id: string | undefined): Promise<void> {
    const { live, scheduler, idleWork } = this.#parts;
    const checkIsFree = (): void => {
      if (this.isAnswering)
        throw new Problem(
          'An answer is still on its way in another conversation. Wait for it, or stop it there.',
        );
    };
    if (id !== live.id) {
      checkIsFree();
      // It may be compacting the conversation that is about to be left.
      await idleWork.stop();
      checkIsFree();
      // A question that was left open belongs to that conversation too.
      scheduler.stop();
      live.end();
    }
    if (id !== undefined) live.choose(id);
  }

  /** Resolves when no turn is left. */
  drained(): Promise<void> {
    return this.#parts.scheduler.drained();
  }

  /** Opens or closes the microphone for the wake word, as the settings now say. */
  followSettings(): void {
    this.#parts.voice?.followSettings();
    this.onStateChanged();
  }

  /** From now on, rings whatever falls due. It also tells of the jobs that the last run left. */
  ringWhenDue(): void {
    this.#parts.ringer.start();
    this.#parts.announcer.check();
  }

  /** From now on, indexes memory and compacts the conversation whenever Jarvis is idle. */
  tidyWhenIdle(): void {
    this.#tidies = true;
    if (this.state === 'idle') this.#parts.idleWork.tidy();
  }

  onStateChanged(): void {
    const { idleWork, ducker, settings } = this.#parts;
    const { state } = this;
    this.#showStatus();
    if (state === 'idle' && this.#tidies) idleWork.tidy();
    const audible = state === 'listening' || state === 'speaking';
    if (audible || state === 'idle') ducker?.set(audible && settings.current.ducking);
  }

  showBacklog(): void {
    const { scheduler, jobs } = this.#parts;
    const running = jobs.running.map(shownJob);
    this.events.emit({ type: 'backlog', waiting: scheduler.waiting, jobs: running });
  }

  async close(): Promise<void> {
    const { ringer, announcer, voice, jobs, idleWork, ducker } = this.#parts;
    this.#tidies = false;
    ringer.close();
    announcer.close();
    voice?.dispatch({ type: 'mute', on: true });
    const jobsClosed = jobs.close();
    voice?.dispatch({ type: 'stop' });
    this.#parts.scheduler.close();
    await Promise.all([jobsClosed, this.drained()]);
    await Promise.all([idleWork.stop(), ducker?.restore()]);
  }

  #needVoice(): VoiceDriver {
    if (this.#parts.voice) return this.#parts.voice;
    throw new Problem(
      'This Jarvis has no microphone or speaker. Start the tray app with "jarvis".',
    );
  }

  #showStatus(): void {
    const { voice, settings } = this.#parts;
    const wakeWord = voice !== undefined && settings.current.wake_word;
    this.events.emit({ type: 'status', state: this.state, muted: this.#muted, wakeWord });
  }
}
