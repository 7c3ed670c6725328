import { TimedOut, withTimeout, type Gate, type Verdict } from 'agent-harness';
import type { Confirmation } from '../protocol/requests.ts';
import { showControls } from '../system/text.ts';
import { judge } from './judge.ts';
import type { Territory } from './territory.ts';

/** Puts the question to the person, and withdraws it when the signal fires. */
export type Confirm = (confirmation: Confirmation, signal: AbortSignal) => Promise<boolean>;

export interface GateParts {
  territory: () => Promise<Territory>;
  /** Absent when there is nobody to ask. */
  confirm: Confirm | undefined;
  patienceMs: number;
}

const deny = (reason: string): Verdict => ({ allowed: false, reason: `Not run: ${reason}` });

/** The one gate. All the calls of a batch that need consent share one confirmation. */
export function createGate(parts: GateParts): Gate {
  return {
    async review(requests, history, signal) {
      const territory = await parts.territory();
      const judged = requests.map((request) => ({
        plan: request.plan,
        decision: judge(request, history, territory),
      }));
      const items = judged.flatMap(({ plan: { summary, detail }, decision }) =>
        decision.ruling === 'ask'
          ? {
              // A line break in a file's name must not pass for a second item.
              summary: showControls(summary).replaceAll('\n', '\\n'),
              detail: detail && showControls(detail),
              reason: decision.reason,
            }
          : [],
      );
      const answer = items.length > 0 ? await ask({ items }, parts, signal) : undefined;
      return judged.map(({ decision }): Verdict => {
        if (decision.ruling === 'allow') return { allowed: true, by: 'rule' };
        if (decision.ruling === 'deny') return { allowed: false, reason: decision.reason };
        return answer ?? deny('nobody was asked.');
      });
    },
  };
}

async function ask(
  confirmation: Confirmation,
  { confirm, patienceMs }: GateParts,
  signal: AbortSignal,
): Promise<Verdict> {
  if (!confirm) {
    return deny("it needs the user's consent, which only the tray app or a terminal can ask for.");
  }
  try {
    const approved = await withTimeout(patienceMs, signal, (open) => confirm(confirmation, open));
    return approved ? { allowed: true, by: 'user' } : deny("the user said no. Don't try again.");
  } catch (error) {
    return deny(
      error instanceof TimedOut ? "the user didn't answer." : "the user couldn't be asked.",
    );
  }
}
