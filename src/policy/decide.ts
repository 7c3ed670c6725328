import { rulingOf, type GateRequest, type PermissionMode } from 'agent-harness';
import type { Decided, Decision } from './decision.ts';
import type { Call, Facts } from './facts.ts';
import { judgeLevel, wasAgreed } from './rules/approvals.ts';
import { judgeAdapters, judgeRoutineBounds } from './rules/bounds.ts';
import { clearsTheWay, judgeFiles } from './rules/files.ts';
import { holdsHiddenKey, judgeHiddenKeys } from './rules/hidden-keys.ts';
import { judgeMessages } from './rules/messages.ts';
import { judgeLock, judgeScreenAccess, judgeScreenRisk } from './rules/screen.ts';
import { judgeMapHolds } from './rules/system-map.ts';
import { judgeAddresses, judgeQueries, withSent } from './rules/web.ts';

/** A rule gives as many decisions as it has to give, and none for a call that doesn't concern it. */
type Rule = (call: Call, facts: Facts) => Decision | Decision[];

/** The strictest decision wins. Among equally strict ones, the earliest rule gives the reason. */
const RULES: readonly Rule[] = [
  judgeScreenAccess,
  judgeHiddenKeys,
  judgeFiles,
  judgeQueries,
  judgeScreenRisk,
  judgeAddresses,
  judgeMessages,
  judgeLevel,
  judgeAdapters,
  judgeRoutineBounds,
  judgeMapHolds,
];

/** The whole policy: for each call of a batch, in order, whether to allow it, ask the user or deny it. */
export function decide(calls: readonly Call[], facts: Facts): Decided[] {
  let { sent } = facts;
  const alone = calls.map((call) => {
    const decision = decideOne(call, { ...facts, sent });
    // What one call sends out counts against the calls after it.
    if (decision.ruling === 'allow') sent = withSent(sent, call.request, facts.history);
    return { call, request: call.request, decision };
  });
  return alone.map((one, at) => {
    const inBatch = clearsTheWay(one, alone.slice(at + 1), facts) ?? one.decision;
    return { request: one.request, decision: judgeLock(one.call, inBatch, facts) };
  });
}

/**
 * Whether `decide` allows this call whatever the other facts are. Gathering them means surveying the disk,
 * and an instant command must not wait for that.
 */
export function isAlwaysAllowed(request: GateRequest, { locked }: Pick<Facts, 'locked'>): boolean {
  const { ruling, plan } = request;
  return !locked && ruling === 'allow' && plan.effects.length === 0 && !holdsHiddenKey(request);
}

/** A mode that has become stricter since the work began applies at once. */
export function underMode(request: GateRequest, mode: PermissionMode): GateRequest {
  const ruling = rulingOf(mode, request.permission);
  return request.ruling === 'allow' || ruling === 'deny' ? { ...request, ruling } : request;
}

function decideOne(call: Call, facts: Facts): Decision {
  const decisions = RULES.flatMap((rule) => rule(call, facts));
  const first = (ruling: Decision['ruling']): Decision | undefined =>
    decisions.find((decision) => decision.ruling === ruling);
  const agreed: Decision | undefined =
    first('ask') && wasAgreed(call) ? { ruling: 'allow', by: 'user' } : undefined;
  // When no rule objects, the level's decision says whether it took an approval to allow the call.
  return first('deny') ?? agreed ?? first('ask') ?? judgeLevel(call, facts);
}
