import { readDeclared } from '../../services/manifests/declared.ts';
import { residences } from './privacy-report.ts';
import type { Answers, Ask, Query } from '../../protocol/queries.ts';
import type { Routines } from '../../services/routines/routines.ts';
import { Exit, Problem } from '../../lib/errors.ts';
import { checkText, checkUnlocked } from '../../assistant/check-request.ts';
import { shownJob, type Jobs } from '../../assistant/jobs/jobs.ts';
import type { Master } from '../../master/master.ts';
import type { ScreenLock } from '../../platform/screen/lock.ts';
import type { Assistant } from './assistant.ts';
import type { Foundation } from './foundation.ts';
import type { Hotkeys } from './hotkeys.ts';

interface QueryParts extends Pick<
  Foundation,
  'env' | 'places' | 'settings' | 'skills' | 'memory' | 'activity' | 'approvals' | 'choice'
> {
  lock: ScreenLock;
  master: Master;
  routines: Routines;
  jobs: Jobs;
  assistant: Pick<Assistant, 'dictation'>;
  hotkeys: Pick<Hotkeys, 'status'>;
}

export function answerQueries(parts: QueryParts): Ask {
  const { env, places, settings, skills, lock, memory, activity, approvals } = parts;
  const { master, choice, routines, jobs, hotkeys, assistant } = parts;
  const answer = async (query: Query): Promise<Answers[Query['type']]> => {
    if (query.type !== 'cancel_routine') await checkUnlocked(lock);
    switch (query.type) {
      case 'memory':
        checkText(query.query);
        await settings.load();
        return memory.search(query.query, new AbortController().signal);
      case 'activity':
        return activity.latest(query.count);
      case 'approvals':
        return approvals.inForce();
      case 'revoke':
        if (approvals.revoke(query.id)) return null;
        throw new Problem(
          `There is no approval ${query.id}. "jarvis approvals" lists them.`,
          Exit.usage,
        );
      case 'privacy': {
        const { executors } = await readDeclared(places, await settings.load());
        const rows = await residences({
          env,
          places,
          settings,
          skills,
          master,
          current: choice.current,
          executors: [...new Set(executors.map(({ model }) => model))],
        });
        return { floor: settings.current.residency_floor, rows };
      }
      case 'hotkeys':
        return hotkeys.status ?? null;
      case 'dictations':
        return assistant.dictation.recent;
      case 'clear_dictations':
        assistant.dictation.clearHistory();
        return null;
      case 'reuse_dictation':
        await assistant.dictation.reuse(query);
        return null;
      case 'jobs':
        return jobs.list().map(shownJob);
      case 'cancel_job':
        return shownJob(await jobs.cancel(query.id));
      case 'run_routine':
        return routines.run(query);
      case 'cancel_routine':
        routines.cancel(query);
        return null;
    }
  };
  return answer as Ask;
}
