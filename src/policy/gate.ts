import { isDeepStrictEqual } from 'node:util';
import {
  abortable,
  throwIfBug,
  TimedOut,
  type Effect,
  type Gate,
  type GateRequest,
  type Message,
  type PermissionMode,
  type ToolCall,
  type Verdict,
} from 'agent-harness';
import type { ScreenLock } from '../platform/screen/lock.ts';
import type { Floor } from '../settings/local-only.ts';
import type { Approval } from '../protocol/queries.ts';
import type { Answer, Confirmation } from '../protocol/requests.ts';
import type { Approvals } from '../store/approvals.ts';
import type { FileHistory } from '../store/file-history.ts';
import { confirmationOf, type Question } from './confirmation.ts';
import type { Decision } from './decision.ts';
import { factsAbout, notesHoldNumber } from './file-facts.ts';
import { clearsTheWay } from './rules/files.ts';
import { holdsPlaceholder, judge } from './decide.ts';
import { offersFor, standingOf, type Offered } from './rules/approvals.ts';
import type { Outing } from './facts.ts';
import type { Territory } from './territory.ts';
import { outingsOf } from './rules/web.ts';

/**
 * Puts the question to the person, and withdraws it when the signal fires. It rejects with `TimedOut`
 * when they don't answer, since only it knows how long the question has been on show.
 */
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

/** What the gate needs to know of one turn's use of the screen. */
export interface ScreenAccess {
  /** Why this can't be allowed, whatever the user would say. */
  refusal(need: Extract<Effect, { kind: 'screen' }>['need']): Promise<string | undefined>;
  /** How the user may narrow the grant that they are asked for. */
  confinement(): Promise<{ application: string; take: () => void } | undefined>;
}

export interface GateParts {
  objection: (request: GateRequest, history: readonly Message[]) => Promise<Objection | undefined>;
  territory: () => Promise<Territory>;
  approvals: Pick<Approvals, 'inForce' | 'grant'>;
  fileHistory: FileHistory;
  floor: Pick<Floor, 'isSet'>;
  lock: Pick<ScreenLock, 'isLocked' | 'until'>;
  screen: ScreenAccess;
  /** The tools that work on a locked screen. */
  harmless: ReadonlySet<string>;
  mode: PermissionMode;
  /** Absent when there is nobody to ask. */
  confirm: Confirm | undefined;
}

interface Judged extends Question {
  by: 'rule' | 'user' | 'approval';
  /** Whether a lasting approval could answer the question. */
  mayLast: boolean;
}

/** What holds for all the calls of one batch. */
interface Batch {
  history: readonly Message[];
  territory: Territory;
  approvals: Approval[];
  locked: boolean;
}

const deny = (reason: string, forUser: string): Verdict => ({
  allowed: false,
  reason: `Not run: ${reason}`,
  forUser,
});
const CHANGED = 'What this works on has changed since you allowed it.';
const LOCKED = deny('the screen is locked.', 'The screen is locked. Unlock it first.');

/** The one gate, for one turn. All the calls of a batch that need consent share one confirmation. */
export class TurnGate implements Gate {
  readonly #parts: GateParts;
  readonly #outings: Outing[] = [];
  /** The calls that the user has allowed, with their effects as they were shown. */
  readonly #allowed = new WeakMap<ToolCall, Effect[]>();

  constructor(parts: GateParts) {
    this.#parts = parts;
  }

  async review(
    requests: readonly GateRequest[],
    history: readonly Message[],
    signal: AbortSignal,
  ): Promise<Verdict[]> {
    const { lock, harmless, mode, approvals } = this.#parts;
    const locked = await lock.isLocked();
    // Surveying the disk takes a while, and an instant command mustn't wait for it.
    const isHarmless = ({ ruling, plan }: GateRequest): boolean =>
      ruling === 'allow' && plan.effects.length === 0;
    if (!locked && requests.every((request) => isHarmless(request) && !holdsPlaceholder(request)))
      return requests.map(() => ({ allowed: true, by: 'rule' }));

    const territory = await this.#parts.territory();
    // The strict mode means what it says, whatever was approved before it was set.
    const batch = {
      history,
      territory,
      locked,
      approvals: mode === 'default' ? approvals.inForce() : [],
    };
    const judged: Judged[] = [];
    for (const request of requests) {
      const one = await this.#judge(request, batch);
      if (one.decision.ruling === 'allow') this.#noteOutings(request, history);
      judged.push(one);
    }
    for (const [at, one] of judged.entries())
      one.decision = clearsTheWay(one, judged.slice(at + 1), territory) ?? one.decision;

    const asked = judged.filter(({ decision }) => decision.ruling === 'ask');
    const answer = asked.length === 0 || locked ? LOCKED : await this.#ask(asked, batch, signal);
    return judged.map(({ request, decision, by }): Verdict => {
      if (locked && !harmless.has(request.call.name)) return LOCKED;
      if (decision.ruling === 'allow') return { allowed: true, by };
      if (decision.ruling === 'deny')
        return {
          allowed: false,
          reason: decision.reason,
          forUser: decision.forUser,
          untrusted: decision.untrusted,
        };
      if (!answer.allowed) return answer;
      this.#noteOutings(request, history);
      if (request.ruling === 'ask') this.#allowed.set(request.call, request.plan.effects);
      return decision.site === undefined ? answer : { ...answer, sites: [decision.site] };
    });
  }

  async #judge(
    request: GateRequest,
    { history, territory, approvals, locked }: Batch,
  ): Promise<Judged> {
    const { screen, fileHistory, floor, objection } = this.#parts;
    const settled = (decision: Decision, by: Judged['by'] = 'rule'): Judged => ({
      request,
      decision,
      by,
      mayLast: false,
    });
    const need = screenEffectOf(request)?.need;
    const barred = need && !locked && request.ruling !== 'deny' && (await screen.refusal(need));
    if (barred) return settled({ ruling: 'deny', reason: `Not run. ${barred}`, forUser: barred });

    const standing = standingOf(request, approvals, history, fileHistory, territory);
    const approved = request.ruling === 'ask' && (need === 'step' || standing.approved);
    const decision = judge(approved ? { ...request, ruling: 'allow' } : request, {
      history,
      territory,
      files: await factsAbout(request.plan.effects, history, territory, fileHistory),
      trustedFolders: approvals
        .filter(({ kind }) => kind === 'folder')
        .map(({ subject }) => subject),
      outings: this.#outings,
      notesHoldNumber:
        request.plan.effects.some(({ kind }) => kind === 'address') &&
        (await notesHoldNumber(territory)),
      localOnly: floor.isSet,
    });
    const objected = decision.ruling === 'deny' ? undefined : await objection(request, history);
    if (objected) return settled({ ruling: 'deny', ...objected });
    if (decision.ruling !== 'ask') return settled(decision, approved ? 'approval' : 'rule');
    if (this.#wasAgreed(request)) return settled({ ruling: 'allow' }, 'user');
    // No approval answers a rule that has a reason of its own, so none is offered for it.
    if (decision.reason !== undefined) return settled(decision);
    const reason = this.#allowed.has(request.call) ? CHANGED : standing.lapsed;
    return { ...settled({ ruling: 'ask', reason }), mayLast: true };
  }

  /** The user allowed it to replace a file, which an earlier call of its batch has since moved aside. */
  #wasAgreed({ call, plan, ruling }: GateRequest): boolean {
    const withoutTheFile = this.#allowed
      .get(call)
      ?.map((effect) => (effect.kind === 'write' ? { ...effect, version: null } : effect));
    return ruling === 'allow' && isDeepStrictEqual(plan.effects, withoutTheFile);
  }

  #noteOutings(request: GateRequest, history: readonly Message[]): void {
    if (!this.#outings.some(({ call }) => call === request.call))
      this.#outings.push(...outingsOf(request, history));
  }

  async #ask(
    asked: Judged[],
    { territory: { home } }: Batch,
    signal: AbortSignal,
  ): Promise<Verdict> {
    const { confirm, lock, mode, approvals } = this.#parts;
    if (!confirm)
      return deny(
        "it needs the user's consent, and there is nobody here to ask.",
        'That needs your confirmation, and I have no way to ask for it here.',
      );
    const requests = asked.map(({ request }) => request);
    const mayLast = mode === 'default' && asked.every((one) => one.mayLast);
    const offers = [
      ...(mayLast ? offersFor(requests, home, approvals) : []),
      ...(await this.#confinementFor(requests)),
    ];
    const confirmation = await confirmationOf(asked, offers, home);
    const over = new AbortController();
    try {
      signal.throwIfAborted();
      const open = AbortSignal.any([signal, over.signal]);
      const answer = await abortable(
        Promise.race([confirm(confirmation, open), lock.until(true, open)]),
        open,
      );
      if (answer === undefined || (await lock.isLocked())) return LOCKED;
      if (answer === 'no')
        return deny("the user said no. Don't try again.", "All right, I didn't do it.");
      offers.find((offer) => offer.answer === answer)?.take();
      return { allowed: true, by: 'user' };
    } catch (error) {
      throwIfBug(error);
      return error instanceof TimedOut
        ? deny("the user didn't answer.", "You didn't answer, so I didn't do it.")
        : deny("the user couldn't be asked.", "I couldn't ask you to confirm, so I didn't do it.");
    } finally {
      over.abort();
    }
  }

  async #confinementFor(requests: GateRequest[]): Promise<Offered[]> {
    const open = requests
      .map(screenEffectOf)
      .some((effect) => effect?.need === 'grant' && !effect.confined);
    const offer = open ? await this.#parts.screen.confinement() : undefined;
    return offer
      ? [{ answer: 'confined', label: `Only in ${offer.application}`, take: offer.take }]
      : [];
  }
}

function screenEffectOf({ plan }: GateRequest): Extract<Effect, { kind: 'screen' }> | undefined {
  return plan.effects.find((effect) => effect.kind === 'screen');
}
