import {
  TimedOut,
  withTimeout,
  type Effect,
  type Gate,
  type GateRequest,
  type Message,
  type PermissionMode,
  type Verdict,
} from 'agent-harness';
import type { Computer } from '../computer-use/computer.ts';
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

/** A refusal for a reason of the host's own. It comes before any dialog. */
export interface Objection {
  reason: string;
  untrusted?: boolean;
}

export interface GateParts {
  objection: (request: GateRequest, history: readonly Message[]) => Promise<Objection | undefined>;
  territory: () => Promise<Territory>;
  approvals: Pick<Approvals, 'inForce' | 'grant'>;
  lock: Pick<ScreenLock, 'isLocked' | 'until'>;
  screen: Pick<Computer, 'refusal' | 'confinement'>;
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
      const judged = await Promise.all(
        requests.map(async (request): Promise<Judged> => {
          const need = screenEffectOf(request)?.need;
          const barred =
            need && !locked && request.ruling !== 'deny' && (await parts.screen.refusal(need));
          if (barred)
            return {
              request,
              approved: false,
              decision: { ruling: 'deny', reason: `Not run. ${barred}` },
            };
          const approved =
            request.ruling === 'ask' && (need === 'step' || isApproved(request, approvals));
          const decision = judge(
            approved ? { ...request, ruling: 'allow' } : request,
            history,
            territory,
          );
          const objection =
            decision.ruling === 'deny' ? undefined : await parts.objection(request, history);
          return {
            request,
            approved,
            decision: objection ? { ruling: 'deny', ...objection } : decision,
          };
        }),
      );
      const asked = judged.filter(({ decision }) => decision.ruling === 'ask');
      // No approval answers a rule that has a reason of its own, so none is offered for it.
      const plain = lasting && asked.every(({ decision }) => !('reason' in decision));
      const questions = asked.map(({ request }) => request);
      const offers = [
        ...(plain ? offersFor(questions, territory.home, parts.approvals) : []),
        ...(await confinementFor(questions, parts)),
      ];
      const answer =
        asked.length === 0 || locked ? LOCKED : await ask(asked, offers, parts, signal);
      return judged.map(({ request, decision, approved }): Verdict => {
        if (locked && !parts.harmless.has(request.call.name)) return LOCKED;
        if (decision.ruling === 'allow')
          return { allowed: true, by: approved ? 'approval' : 'rule' };
        return decision.ruling === 'deny'
          ? { allowed: false, reason: decision.reason, untrusted: decision.untrusted }
          : answer;
      });
    },
  };
}

function screenEffectOf({ plan }: GateRequest): Extract<Effect, { kind: 'screen' }> | undefined {
  return plan.effects.find((effect) => effect.kind === 'screen');
}

async function confinementFor(requests: GateRequest[], { screen }: GateParts): Promise<Offered[]> {
  const open = requests
    .map(screenEffectOf)
    .some((effect) => effect?.need === 'grant' && !effect.confined);
  const offer = open ? await screen.confinement() : undefined;
  return offer
    ? [{ answer: 'confined', label: `Only in ${offer.application}`, take: offer.take }]
    : [];
}

async function ask(
  asked: Judged[],
  offers: Offered[],
  parts: GateParts,
  signal: AbortSignal,
): Promise<Verdict> {
  const { confirm, lock, patienceMs } = parts;
  if (!confirm)
    return deny("it needs the user's consent, which only the tray app or a terminal can ask for.");
  const over = new AbortController();
  try {
    const answer = await withTimeout(patienceMs, AbortSignal.any([signal, over.signal]), (open) =>
      Promise.race([confirm(confirmationOf(asked, offers), open), lock.until(true, open)]),
    );
    if (answer === undefined || (await lock.isLocked())) return LOCKED;
    if (answer === 'no') return deny("the user said no. Don't try again.");
    offers.find((offer) => offer.answer === answer)?.take();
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
