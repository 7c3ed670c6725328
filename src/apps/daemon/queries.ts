import { readDeclared } from '../../services/manifests/declared.ts';
import { residences } from './privacy-report.ts';
import type { Answers, Ask, Query } from '../../protocol/queries.ts';
import type { Routines } from '../../services/routines/routines.ts';
import { Exit, Problem } from '../../lib/errors.ts';
import { checkText, checkUnlocked } from '../../assistant/check-request.ts';
import type { Foundation } from './foundation.ts';

export function answerQueries(parts: Foundation & { routines: Routines }): Ask {
  const { desktop, places, settings, memory, activity, approvals, master, choice, routines } =
    parts;
  const answer = async (query: Query): Promise<Answers[Query['type']]> => {
    if (query.type !== 'cancel_routine') await checkUnlocked(desktop.lock);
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
          ...parts,
          models: master.models,
          current: choice.current,
          executors: [...new Set(executors.map(({ model }) => model))],
        });
        return { floor: settings.current.residency_floor, rows };
      }
      case 'jobs':
      case 'cancel_job':
        throw new Problem('There are no jobs.');
      case 'run_routine':
        return routines.run(query);
      case 'cancel_routine':
        routines.cancel(query);
        return null;
    }
  };
  return answer as Ask;
}
