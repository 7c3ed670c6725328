import pLimit from 'p-limit';
import { explain } from '../../lib/errors.ts';
import type { Notifications } from '../../platform/notifications/notifications.ts';
import type { ScreenLock } from '../../platform/screen/lock.ts';
import type { AssistantEvent } from '../../protocol/events.ts';
import type { JobLog } from '../../store/job-log.ts';
import type { WrittenAnswer } from './answer.ts';
import { shownJob } from './jobs.ts';
import { announcementOf, titleOf } from './wording.ts';

const NOTIFICATION_CHARACTERS = 500;

export interface AnnouncerParts {
  log: JobLog;
  lock: Pick<ScreenLock, 'isLocked' | 'until'>;
  notifications: Pick<Notifications, 'post'>;
  isIdle: () => boolean;
  /** Speaks, unless Jarvis has no voice or the user wants quiet. */
  say: (announcement: WrittenAnswer) => Promise<void>;
  emit: (event: AssistantEvent) => void;
}

/** Tells the user of the jobs that have ended, once each, when Jarvis is idle and the screen is unlocked. */
export class JobAnnouncer {
  readonly #parts: AnnouncerParts;
  readonly #closed = new AbortController();
  readonly #oneAtATime = pLimit(1);

  constructor(parts: AnnouncerParts) {
    this.#parts = parts;
  }

  /** Call it when a job ends, and whenever Jarvis becomes idle. */
  check(): void {
    if (this.#oneAtATime.pendingCount > 0) return;
    this.#oneAtATime(() => this.#announceAll()).catch((error: unknown) => {
      if (!this.#closed.signal.aborted)
        this.#parts.emit({ type: 'notice', level: 'problem', text: explain(error) });
    });
  }

  close(): void {
    this.#closed.abort();
  }

  async #announceAll(): Promise<void> {
    const { log, lock, notifications, isIdle, say, emit } = this.#parts;
    const { signal } = this.#closed;
    const isQuiet = (): boolean => !signal.aborted && isIdle();
    while (isQuiet() && log.unmarked('announced').length > 0) {
      if (await lock.isLocked()) await lock.until(false, signal);
      const [job] = isQuiet() ? log.unmarked('announced') : [];
      if (!job) return;
      log.mark('announced', job.id);
      const title = titleOf(job);
      emit({ type: 'job_finished', title, job: shownJob(job) });
      const body = `${job.task}\n${job.text}`.trim().slice(0, NOTIFICATION_CHARACTERS);
      void notifications.post({ title, body });
      if (job.spoken)
        await say({ text: announcementOf(job), untrusted: job.untrusted, private: job.private });
    }
  }
}
