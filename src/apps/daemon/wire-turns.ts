import { PendingAttachments } from '../../assistant/pending-attachments.ts';
import { Confirmations, type ShowDialog } from '../../assistant/confirmations.ts';
import { DirectAnswers } from '../../assistant/direct-answers.ts';
import { FirstTalk } from '../../assistant/first-talk/first-talk.ts';
import { HarnessBridge } from '../../assistant/harness-bridge.ts';
import { IdleWork } from '../../assistant/idle-work.ts';
import { JobAnnouncer } from '../../assistant/jobs/announcer.ts';
import { Jobs } from '../../assistant/jobs/jobs.ts';
import { runLongCommand } from '../../assistant/jobs/long-commands.ts';
import { jobPace } from '../../assistant/jobs/pace.ts';
import { recorderOf } from '../../assistant/jobs/recorder.ts';
import type { Runner } from '../../assistant/jobs/runner.ts';
import { SubAgents } from '../../assistant/jobs/sub-agents.ts';
import { LastReply } from '../../assistant/last-reply.ts';
import { LiveConversation } from '../../assistant/live-conversation.ts';
import { excuseWhileDownloading } from '../../assistant/model-download.ts';
import { Openings } from '../../assistant/openings.ts';
import type { Rewriter } from '../../assistant/rewriter.ts';
import { InstantCommands } from '../../assistant/routing/instant-commands.ts';
import { trainedChances } from '../../assistant/routing/learned.ts';
import { ANSWER_WITHIN_MS, OpenQuestion } from '../../assistant/routing/open-question.ts';
import { Router } from '../../assistant/routing/router.ts';
import { Scheduler } from '../../assistant/scheduler.ts';
import { Status } from '../../assistant/status.ts';
import { systemPrompt } from '../../assistant/system-prompt.ts';
import { takeTurn, type TakeTurnParts } from '../../assistant/take-turn.ts';
import type { Toolbox } from '../../assistant/toolbox.ts';
import type { Computer } from '../../computer-use/computer.ts';
import { Problem } from '../../lib/errors.ts';
import type { ProjectNotes } from '../../services/projects/notes.ts';
import type { CleanUp } from '../../services/storage/clean-up.ts';
import type { UndoScope } from '../../services/undo/scope.ts';
import type { ConversationControl } from '../../skills/api.ts';
import type { BackgroundWork } from '../../skills/background-work.ts';
import { callByRole, thingsToTryOf } from '../../skills/declarations.ts';
import type { IntentContext } from '../../skills/intent.ts';
import type { Audio } from '../../voice/audio.ts';
import { DictationHistory } from '../../voice/dictation/history.ts';
import { VoiceDriver } from '../../voice/driver.ts';
import { Ducker } from '../../voice/output/ducker.ts';
import { wantsQuiet } from '../../voice/output/quiet.ts';
import { Ringer } from '../../voice/output/ringer.ts';
import { Assistant } from './assistant.ts';
import type { Foundation } from './foundation.ts';

interface TurnWiring {
  cleanUp: CleanUp;
  toolbox: Toolbox;
  projectNotes: ProjectNotes;
  computer: Computer;
  runner: Runner;
  rewriter: Rewriter;
  confirm: ShowDialog | undefined;
  audio: Audio | undefined;
}

/** Holds the assistant, and what tools need to know about the turns that they run in. */
export interface Turns {
  assistant: Assistant;
  firstTalk: FirstTalk;
  jobs: Jobs;
  backgroundWork: BackgroundWork;
  conversation: ConversationControl;
  undoScopeOf: (turn: string) => UndoScope;
  isConfirming: () => boolean;
  userIsSpeaking: () => boolean;
  /** Erases a forgotten fact from the conversations now. A turn that is under way does that when it ends. */
  finishForgetting: () => Promise<void>;
}

/** Connects all the parts that handle a turn, from the microphone to the harness. */
export function wireTurns(
  foundation: Foundation,
  { cleanUp, toolbox, projectNotes, computer, runner, rewriter, confirm, audio }: TurnWiring,
): Turns {
  const { places, settings, desktop, events, log, redact, skills, roles } = foundation;
  const { facts, conversations, usage, activity, jobLog, undo, timers } = foundation;
  const { workspace, projects, memory, search, master, choice } = foundation;
  const { emit } = events;
  const { lock } = desktop;
  const { traitsOf } = toolbox;

  const status = new Status(() => {
    assistant.onStateChanged();
    announcer.check();
  });
  const isIdle = (): boolean => status.state === 'idle';
  const showBacklog = (): void => {
    assistant.showBacklog();
  };
  const confirmations = new Confirmations({
    show: confirm,
    openSpoken: (...dialog) => voice?.openDialog(...dialog),
    status,
    redact,
    emit,
  });

  const pace = jobPace(lock, () => !isIdle());
  const jobs = new Jobs({
    log: jobLog,
    recorder: (turn) => recorderOf('job', turn, activity, redact),
    lastChange: () => undo.lastChange(),
    redact,
    onChanged: showBacklog,
    onEnded: () => {
      announcer.check();
    },
    onProblem: (text) => {
      emit({ type: 'notice', level: 'problem', text });
    },
  });
  const announcer: JobAnnouncer = new JobAnnouncer({
    log: jobLog,
    lock,
    notifications: desktop.notifications,
    isIdle,
    say: async (announcement) => {
      if (!voice || (await wantsQuiet(desktop))) return;
      lastReply.announced(announcement);
      const ending = await voice.speaker.announce(announcement.text);
      if (ending === 'heard') voice.dispatch({ type: 'job_announced' });
    },
    emit,
  });

  const compaction = systemPrompt({ places, settings, workspace, toolbox, memory, redact });
  const forgetLastReply = (): void => voice?.dispatch({ type: 'conversation_moved_on' });
  const live = new LiveConversation({
    conversations,
    facts,
    compaction,
    onEnded() {
      forgetLastReply();
      lastReply.forgetAnnouncement();
      jobs.startAfresh();
    },
  });
  const lastReply: LastReply = new LastReply(live);
  const idleWork = new IdleWork({
    cleanUp,
    settings,
    master,
    choice,
    live,
    compaction,
    search,
    usage,
    lock,
    log,
  });
  const openQuestion = new OpenQuestion(facts);
  const firstTalk = new FirstTalk({ workspace, firstRequest: thingsToTryOf(skills)[0]?.request });
  const direct = new DirectAnswers({
    settings,
    toolbox,
    live,
    openQuestion,
    memory,
    firstTalk,
    lock,
    redact,
  });
  const openings = new Openings({
    places,
    settings,
    projects,
    projectNotes,
    live,
    compaction,
    memory,
    log,
  });
  const bridge = new HarnessBridge({
    settings,
    workspace,
    models: master.models,
    choice,
    toolbox,
    live,
    openings,
    conversations,
    memory,
    usage,
    jobs,
    jobPace: pace,
    lock,
    programs: desktop.programs,
    clock: timers.now,
    redact,
    log,
  });
  const name = (): string => workspace.name;
  const context = (): IntentContext => ({
    now: timers.now(),
    settings,
    applications: () => desktop.applications.list(),
  });
  // A request never waits for the embedder's download.
  const chances = trainedChances(places, async (words) =>
    master.hasRoutingEmbedder ? (await master.embedForRouting([words]))[0] : undefined,
  );
  const router = new Router({
    commands: new InstantCommands({ skills, chances, context, name }),
    openQuestion,
    modelHasAsked: () => live.whoAsked(ANSWER_WITHIN_MS) === 'model',
    firstTalkAnswer: firstTalk.answerIn.bind(firstTalk),
    callToSaveName: ({ who, name }) => callByRole(roles, 'savesNames', { who, name }),
    ownSpeech: () => voice?.ownSpeech,
    context,
    name,
    traitsOf,
    onFault: (error) => {
      log.warn({ err: error }, 'routing failed');
    },
  });
  const steerSpeech: TakeTurnParts['steerSpeech'] = async (...order) =>
    (await voice?.steerSpeech(...order)) ?? '';
  const excuseForModel: TakeTurnParts['excuseForModel'] = async ({ source, request, signal }) => {
    // A script needs the real answer, so it waits for the download.
    if (source !== 'voice' && source !== 'text') return undefined;
    await settings.load();
    return excuseWhileDownloading(master, request.model ?? choice.current, signal);
  };
  const scheduler = new Scheduler({
    router,
    take(turn, onWorked) {
      // A stop or a reply that wasn't spoken still bears on what the voice is doing.
      if (turn.source !== 'voice' && turn.route.to === 'stop') voice?.dispatch({ type: 'stop' });
      if (turn.source !== 'voice' && turn.route.to === 'model' && !turn.request.once)
        forgetLastReply();
      return takeTurn(turn, onWorked, {
        bridge,
        direct,
        firstTalk,
        excuseForModel,
        steerSpeech,
        idleWork,
        undo,
        emit,
        log,
      });
    },
    jobs,
    confirmations,
    computer,
    traitsOf,
    status,
    emit,
    onWaitingChanged: showBacklog,
  });

  const attachments = new PendingAttachments(desktop.programs, emit);
  const voice: VoiceDriver | undefined =
    audio &&
    new VoiceDriver({
      audio,
      master,
      desktop,
      settings,
      router,
      scheduler,
      attachments,
      status,
      dictations: new DictationHistory(facts, settings),
      rewriter,
      name,
      warm: () => {
        idleWork.warm(scheduler.isEmpty);
      },
      askEarly: bridge.askEarly.bind(bridge),
      silenceRinging: () => {
        ringer.silence();
      },
      emit,
    });
  const ringer = new Ringer({
    timers,
    desktop,
    speaker: voice?.speaker,
    emit,
    snooze: (id) => {
      assistant.ask({ text: 'Snooze', call: callByRole(roles, 'snoozes', { id }) }, 'text');
    },
  });
  const assistant: Assistant = new Assistant({
    scheduler,
    attachments,
    jobs,
    announcer,
    live,
    idleWork,
    ringer,
    status,
    events,
    settings,
    voice,
    ducker: audio && new Ducker(desktop.sound, facts),
  });

  const findTurn = scheduler.find.bind(scheduler);
  const subAgents = new SubAgents({
    runner,
    jobs,
    findTurn,
    toolbox,
    confirmations,
    jobPace: pace,
  });
  return {
    assistant,
    firstTalk,
    jobs,
    backgroundWork: {
      delegate: subAgents.delegate.bind(subAgents),
      start: subAgents.startJob.bind(subAgents),
      runCommand: (command, run) => runLongCommand(command, run, { jobs, findTurn, redact, emit }),
      sendToBackground: scheduler.sendToBackground.bind(scheduler),
      list: jobs.list.bind(jobs),
      find: jobs.find.bind(jobs),
      cancel: jobs.cancel.bind(jobs),
    },
    conversation: {
      lastReply: lastReply.get.bind(lastReply),
      endAfter(turn) {
        if (findTurn(turn)?.request.once)
          throw new Problem(
            'This request leaves your conversation alone. Use --new to start another.',
          );
        live.endAfter(turn);
      },
    },
    undoScopeOf: (turn) => ({
      only: findTurn(turn)?.request.about,
      later: findTurn(turn)?.laterTurns ?? [],
      jobs: jobs.running.filter((job) => job.turn !== turn),
    }),
    async finishForgetting() {
      await idleWork.stop();
      if (!live.isHeld) await memory.finishForgetting(() => live.restart());
    },
    isConfirming: () => confirmations.isOpen,
    userIsSpeaking: () => voice?.session.utterance !== undefined,
  };
}
