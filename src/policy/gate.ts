import {
  TimedOut,
  withTimeout,
  type Gate,
  type GateRequest,
  type PermissionMode,
  type Verdict,
} from 'agent-harness';
import type { ScreenLock } from '../desktop/lock.ts';
import type { Answer, Confirmation } from '../protocol/requests.ts';
import type { Approvals } from '../store/approvals.ts';
import { showControls } from '../system/text.ts';
import { judge, type Decision } from './judge.ts';
import { isApproved, offersFor, type Offered } from './lasting.ts';
import type { Territory } from './territory.ts';

/** Puts the question to the person, and withdraws it when the signal fires. */
export type Confirm = (
  confirmation: Confirmation,
  signal: AbortSignal,
  onShown?: () => void,
) => Promise<Answer>;

export interface GateParts {
  territory: () => Promise<Territory>;
  approvals: Pick<Approvals, 'inForce' | 'grant'>;
  lock: Pick<ScreenLock, 'isLocked' | 'until'>;
  /** The tools that work on a locked screen. */
  harmless: ReadonlySet<string>;
  mode: PermissionMode;
  /** Absent when there is nobody to ask. */
  confirm: Confirm | undefined;
  patienceMs: number;
}

interface Judged {
  request: GateRequest;
  decision: Decision;
  approved: boolean;
}

const deny = (reason: string): Verdict => ({ allowed: false, reason: `Not run: ${reason}` });
const LOCKED = deny('the screen is locked.');

/** The one gate. All the calls of a batch that need consent share one confirmation. */
export function createGate(parts: GateParts): Gate {
  // The strict mode means what it says, whatever was approved before it was set.
  const lasting = parts.mode === 'default';
  return {
    async review(requests, history, signal) {
      const locked = await parts.lock.isLocked();
      // Surveying the disk takes a while, and an instant command mustn't wait for it.
      if (
        !locked &&
        requests.every(({ ruling, plan }) => ruling === 'allow' && plan.effects.length === 0)
      ) {
        return requests.map(() => ({ allowed: true, by: 'rule' }));
      }
      const territory = await parts.territory();
      const approvals = lasting ? parts.approvals.inForce() : [];
      const judged = requests.map((request): Judged => {
        const approved = request.ruling === 'ask' && isApproved(request, approvals);
        return {
          request,
          approved,
          decision: judge(approved ? { ...request, ruling: 'allow' } : request, history, territory),
        };
      });
      const asked = judged.filter(({ decision }) => decision.ruling === 'ask');
      // No approval answers a rule that has a reason of its own, so none is offered for it.
      const plain = lasting && asked.every(({ decision }) => !('reason' in decision));
      const offers = plain
        ? offersFor(
            asked.map(({ request }) => request),
            territory.home,
          )
        : [];
      const answer =
        asked.length === 0 || locked ? LOCKED : await ask(asked, offers, parts, signal);
      return judged.map(({ request, decision, approved }): Verdict => {
        if (locked && !parts.harmless.has(request.call.name)) return LOCKED;
        if (decision.ruling === 'allow')
          return { allowed: true, by: approved ? 'approval' : 'rule' };
        return decision.ruling === 'deny' ? { allowed: false, reason: decision.reason } : answer;
      });
    },
  };
}

async function ask(
  asked: Judged[],
  offers: Offered[],
  parts: GateParts,
  signal: AbortSignal,
): Promise<Verdict> {
  const { confirm, lock, approvals, patienceMs } = parts;
  if (!confirm)
    return deny("it needs the user's consent, which only the tray app or a terminal can ask for.");
  const over = new AbortController();
  try {
    const answer = await withTimeout(patienceMs, AbortSignal.any([signal, over.signal]), (open) =>
      Promise.race([confirm(confirmationOf(asked, offers), open), lock.until(true, open)]),
    );
    if (answer === undefined || (await lock.isLocked())) return LOCKED;
    if (answer === 'no') return deny("the user said no. Don't try again.");
    const taken = offers.find((offer) => offer.answer === answer);
    if (taken) approvals.grant(taken.grant, taken.lastsMs);
    return { allowed: true, by: 'user' };
  } catch (error) {
    return deny(
      error instanceof TimedOut ? "the user didn't answer." : "the user couldn't be asked.",
    );
  } finally {
    over.abort();
  }
}

function confirmationOf(asked: Judged[], offers: Offered[]): Confirmation {
  // A line break in a file's name must not pass for a second item.
  const oneLine = (text: string): string => showControls(text).replaceAll('\n', '\\n');
  return {
    items: asked.map(({ request: { plan }, decision }) => ({
      summary: oneLine(plan.summary),
      detail: plan.detail && showControls(plan.detail),
      isCommand: plan.effects.some(({ kind }) => kind === 'command') || undefined,
      reason: 'reason' in decision ? decision.reason : undefined,
    })),
    offers: offers.map(({ answer, label }) => ({ answer, label: oneLine(label) })),
  };
}
