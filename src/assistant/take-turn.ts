import { attempt, Exit, explain, Problem } from '../lib/errors.ts';
import type { Log } from '../lib/log.ts';
import { forTheApp } from '../master/advice.ts';
import type { AssistantEvent } from '../protocol/events.ts';
import type { Undo } from '../services/undo/undo.ts';
import type { DirectAnswers } from './direct-answers.ts';
import type { FirstTalk } from './first-talk/first-talk.ts';
import type { BridgeResult, HarnessBridge } from './harness-bridge.ts';
import type { IdleWork } from './idle-work.ts';
import { runsBeside } from './routing/router.ts';
import type { Turn } from './turn.ts';
import type { Listening } from './voice-port.ts';
import { DAILY_LIMIT_REACHED } from './check-request.ts';

export interface TakeTurnParts {
  bridge: Pick<HarnessBridge, 'askModel'>;
  direct: DirectAnswers;
  firstTalk: Pick<FirstTalk, 'replyTo'>;
  /** Says why the model can't answer yet, while it is being downloaded. */
  excuseForModel: (turn: Turn) => Promise<string | undefined>;
  /** Pauses or resumes Jarvis's own speech, and gives what this turn then says. */
  steerSpeech: (order: 'pause' | 'resume', isSpoken: boolean) => Promise<string>;
  idleWork: Pick<IdleWork, 'stop'>;
  undo: Pick<Undo, 'canReverse' | 'takeUndone'>;
  emit: (event: AssistantEvent) => void;
  log: Log;
}

const ENDINGS = {
  steps: 'I stopped, because this was taking too many steps. Tell me if I should go on.',
  tokens:
    'I stopped, because this reached the token limit for one request. Tell me if I should go on.',
  reply: 'My answer reached its length limit. Tell me if I should go on.',
  day: DAILY_LIMIT_REACHED,
  refusal: 'The model declined to answer that. Put it another way, or start a new conversation.',
  context_full:
    'That is too long for this model to read at once. Shorten it, or choose another model in Settings, under Models.',
  discard: "The model's answer was unusable, so I did nothing with it. Try again.",
};

/** Runs one turn from its first event to its last word. `onWorked` is called when only its speech is left. It never rejects. */
export async function takeTurn(
  turn: Turn,
  onWorked: () => void,
  parts: TakeTurnParts,
): Promise<void> {
  const { undo, emit, log } = parts;
  const { id, source, request, route, signal, card, speech } = turn;
  card.open(source, route.to === 'model' ? 'model' : 'instant', request);
  const working = work(turn, parts).finally(() => {
    turn.early?.drop();
    turn.screen.release();
  });
  const first = await Promise.race([working, turn.inBackground]);
  const { job } = turn;
  const result: BridgeResult = job || !('outcome' in first) ? { outcome: 'done' } : first;
  if (job) {
    card.letGoOfCalls();
    card.addParagraph("I'll carry on with that in the background.");
    void working.then((ended) => {
      job.finish({ ...ended.answer, outcome: ended.outcome, problem: problemOf(ended)?.message });
    });
  } else endReply(turn, result);
  onWorked();

  const spoken = await speech?.finished().catch((error: unknown) => {
    emit({ type: 'notice', level: 'problem', text: `I can't speak. ${explain(error)}` });
  });
  const wasCutOff = !job && (signal.aborted || (spoken === 'cut off' && route.to === 'model'));
  const outcome = result.outcome === 'done' && wasCutOff ? 'cancelled' : result.outcome;
  log.info(
    { turn: id, source, outcome, err: 'error' in result ? result.error : undefined },
    'turn',
  );
  const undoable = !job && (attempt(() => undo.canReverse(id)) ?? false);
  const undone = attempt(() => undo.takeUndone());
  card.close({ outcome, undoable, undone: undone?.length ? undone : undefined, job: job?.id });
  await speech?.end(listeningAfter(turn, result));
}

async function work(
  turn: Turn,
  { bridge, direct, firstTalk, excuseForModel, steerSpeech, idleWork }: TakeTurnParts,
): Promise<BridgeResult> {
  const { route, signal } = turn;
  // A stop has worked even if a full disk keeps it from being recorded.
  if (route.to === 'stop') return direct.dropQuestion(turn).catch(() => ({ outcome: 'done' }));
  if (route.to === 'same question') {
    turn.card.addParagraph(route.text);
    return { outcome: 'done', hasAsked: true };
  }
  if (!runsBeside(route)) await idleWork.stop();
  if (signal.aborted) return { outcome: 'cancelled' };
  try {
    if (route.to === 'pause' || route.to === 'resume') {
      turn.observe({ type: 'text', text: await steerSpeech(route.to, turn.speech !== undefined) });
      return { outcome: 'done' };
    }
    if (route.to === 'question') return await direct.askUser(turn, route.text);
    if (route.to === 'first talk')
      return await direct.askUser(turn, await firstTalk.replyTo(route.answer));
    if (route.to === 'tool') return await direct.runCall(turn, route.call);
    const excuse = await excuseForModel(turn);
    const result = await (excuse ? direct.tellUser(turn, excuse) : bridge.askModel(turn));
    return await direct.resumeFirstTalk(turn, result);
  } catch (error) {
    return { outcome: 'failed', cause: 'error', error };
  }
}

function listeningAfter({ signal, route }: Turn, result: BridgeResult): Listening {
  if (signal.aborted) return 'no';
  if ('hasAsked' in result) return 'for the answer';
  return route.to === 'tool' && route.endsListening ? 'no' : 'for a follow-up';
}

function endReply({ card, route, source }: Turn, result: BridgeResult): void {
  const { reply } = card;
  if (result.outcome === 'done') {
    if (reply.text === '' && route.to !== 'stop') reply.add('I have nothing to add.');
    reply.endParagraph();
    return;
  }
  let problem = problemOf(result);
  if (problem && (source === 'voice' || source === 'text'))
    problem = new Problem(forTheApp(problem.message), problem.exit);
  if (problem) card.showProblem(problem);
  reply.breakOff(problem?.message);
}

function problemOf(result: BridgeResult): Problem | undefined {
  if (result.outcome === 'budget') return new Problem(ENDINGS[result.limit]);
  if (result.outcome !== 'failed') return undefined;
  if (result.cause === 'call') return new Problem(result.text);
  if (result.cause !== 'error') return new Problem(ENDINGS[result.cause]);
  const { error } = result;
  return error instanceof Problem ? error : new Problem(explain(error), Exit.failed);
}
