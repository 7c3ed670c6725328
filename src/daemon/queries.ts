import type { ScreenLock } from '../desktop/lock.ts';
import type { Memory } from '../memory/memory.ts';
import type { Answers, Ask, Query } from '../protocol/queries.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { ActivityLog } from '../store/activity.ts';
import type { Approvals } from '../store/approvals.ts';
import { Exit, Problem } from '../system/errors.ts';
import { checkText, checkUnlocked } from './check-request.ts';

export interface QueryParts {
  lock: ScreenLock;
  settings: SettingsFile;
  memory: Memory;
  activity: ActivityLog;
  approvals: Approvals;
}

export function answerQueries({ lock, settings, memory, activity, approvals }: QueryParts): Ask {
  const answer = async (query: Query): Promise<Answers[Query['type']]> => {
    await checkUnlocked(lock);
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
    }
  };
  return answer as Ask;
}
