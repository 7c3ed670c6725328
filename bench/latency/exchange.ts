import { setTimeout as sleep } from 'node:timers/promises';
import type { Request } from './model.ts';
import type { CommittedTurn, Setup } from './pipeline.ts';
import type { Recording } from './recordings.ts';
import { trace } from './report.ts';
import { until } from './room.ts';

/** An exchange is one utterance and all that a pipeline did about it. */
export interface Exchange {
  recording: Recording;
  /** The user's speech ended at this time. */
  end: number;
  /** The answer's first sound came at this time, which is NaN if there was none. */
  sound: number;
  turns: CommittedTurn[];
  requests: Request[];
  /** The reply to this request was spoken. Every other request was wasted. */
  answered: Request | undefined;
  heard: string;
  /** A turn was committed too soon. A request that was sent early and dropped doesn't count. */
  cutOff: boolean;
}

/** Plays one recording to a pipeline, waits for the answer to begin, and stops it. */
export async function exchange(
  { name, room, model, pipeline }: Setup,
  recording: Recording,
  reply: string,
): Promise<Exchange> {
  model.prepare(reply);
  await pipeline.listen();
  const { start, end, played } = await room.speak(recording);
  const [firstSound] = await Promise.all([room.firstSpeech(end), played]);
  // A pipeline that took the utterance in parts answers more than once, and the last answer is the one to all of it.
  await sleep(500);
  await until(() => !pipeline.isBusy?.());
  const parts = pipeline.turns();
  const lastAt = parts.at(-1)?.at ?? end;
  const heardEarlierAnswer = parts.length > 1 || (firstSound ?? Infinity) < lastAt;
  const sound =
    (heardEarlierAnswer
      ? await room.firstSpeech(Math.max(end, (await room.silence(lastAt - 100, 80, 500)) ?? lastAt))
      : firstSound) ?? NaN;

  // These are copied first, because stopping the reply may abort its request.
  const requests = structuredClone(model.requests);
  const turns = pipeline.turns();
  const cutOff =
    turns.length > 1 ||
    turns.some(({ at }) => at < end) ||
    (room.speechSince(start) ?? Infinity) < end;
  await pipeline.stop();
  await room.silence(performance.now(), 700);

  const last = turns.at(-1);
  const answered = last?.answeredByModel
    ? requests.find(({ aborted, superseded }) => !aborted && !superseded)
    : undefined;
  const heard = joinParts(
    [...turns.slice(0, -1), answered ?? last].map((part) => part?.heard ?? ''),
  );
  const times = (events: { at: number }[]): string =>
    events.map(({ at }) => Math.round(at - end)).join(' ');
  trace(
    `${name}: requests at [${times(requests)}], turns at [${times(turns)}], sound at ${Math.round(sound - end)}: ${heard}`,
  );
  return { recording, end, sound, turns, requests, answered, heard, cutOff };
}

/** A later part may repeat an earlier one and add to it. */
function joinParts(parts: string[]): string {
  return [...new Set(parts)]
    .filter((part, _, all) => !all.some((other) => other !== part && other.startsWith(part)))
    .join(' ');
}
