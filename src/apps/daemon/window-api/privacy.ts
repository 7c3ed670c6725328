import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { privacyMethods } from '../../../protocol/window/privacy.ts';
import type { Jarvis } from '../assemble.ts';

/** Serves the Privacy page. */
export function privacyHandlers({
  approvals,
  query,
}: Pick<Jarvis, 'approvals' | 'query'>): WindowHandlers<keyof typeof privacyMethods> {
  return {
    privacy: () => query({ type: 'privacy' }),
    approvals: () => approvals.inForce(),
    revoke: ({ id }) => void approvals.revoke(id),
  };
}
