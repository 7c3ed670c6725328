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
import { DECLINED } from '../protocol/call-wording.ts';
import type { ScreenLock } from '../platform/screen/lock.ts';
import type { Answer, Confirmation, Offer } from '../protocol/requests.ts';
import type { Floor } from '../settings/local-only.ts';
import type { Approvals } from '../store/approvals.ts';
import type { FileHistory } from '../store/file-history.ts';
import { confirmationOf } from './confirmation.ts';
import { decide, isAlwaysAllowed, underMode } from './decide.ts';
import { ALLOW, deny, type Allow, type Decided, type Deny } from './decision.ts';
import {
  effectOf,
  type Call,
  type Facts,
  type MapHold,
  type ProjectAdapters,
  type RoutineBounds,
  type Sent,
} from './facts.ts';
import { factsAbout, notesHoldNumber } from './file-facts.ts';
import { lastingOffers } from './offers.ts';
import { commandApproval } from './rules/approvals.ts';
import { LOCKED } from './rules/screen.ts';
import { pathsToLookUp } from './rules/system-map.ts';
import { unseenFiles } from './rules/unseen-code.ts';
import { withSent } from './rules/web.ts';
import type { Territory } from './territory.ts';

/**
 * Puts the question to the person, and withdraws it when the signal fires. It rejects with `TimedOut`
 * when they don't answer, since only it knows how long the question has been on show.
 */
export type Confirm = (confirmation: Confirmation, signal: AbortSignal) => Promise<Answer>;

/** What the gate needs to know of one turn's use of the screen. */
export interface ScreenAccess {
  /** Why this can't be allowed, whatever the user would say. */
  refusal(need: Extract<Effect, { kind: 'screen' }>['need']): Promise<string | undefined>;
  /** How the user may narrow the grant that they are asked for. */
  confinement(): Promise<{ application: string; take: () => void } | undefined>;
  /** Closes a menu that would cover the dialog and take its keys. */
  clearForDialog(): Promise<void>;
}

export interface GateParts {
  territory: () => Promise<Territory>;
  /** Looks up what a project's system map says about changing this file. */
  holdOn: (path: string) => Promise<MapHold | undefined>;
  approvals: Pick<Approvals, 'inForce' | 'grant'>;
  fileHistory: FileHistory;
  floor: Pick<Floor, 'isSet'>;
  lock: Pick<ScreenLock, 'isLocked' | 'until'>;
  screen: ScreenAccess;
  /** The tools that work on a locked screen. */
  harmless: ReadonlySet<string>;
  /** It is read for each batch, since a job can outlast a change of the setting. */
  mode: () => PermissionMode;
  routine?: RoutineBounds;
  adapters?: ProjectAdapters;
  /** This is undefined when there is nobody to ask. */
  confirm: Confirm | undefined;
}

const SAID_NO = deny(`${DECLINED}. Don't try again.`, "All right, I didn't do it.");
const NO_ANSWER = deny("the user didn't answer.", "You didn't answer, so I didn't do it.");
const NOBODY_TO_ASK = deny(
  "it needs the user's consent, and there is nobody here to ask.",
  'That needs your confirmation, and I have no way to ask for it here.',
);
const ASKING_FAILED = deny(
  "the user couldn't be asked.",
  "I couldn't ask you to confirm, so I didn't do it.",
);

/**
 * The gate of one turn. It gathers the facts, lets `decide` rule on them, and asks the user once for
 * all the calls of a batch that need consent.
 */
export class TurnGate implements Gate {
  readonly #parts: GateParts;
  /** The calls that the user has allowed, with their effects as they were shown. */
  readonly #agreed = new WeakMap<ToolCall, Effect[]>();
  #sent: readonly Sent[] = [];

  constructor(parts: GateParts) {
    this.#parts = parts;
  }

  async review(
    given: readonly GateRequest[],
    history: readonly Message[],
    signal: AbortSignal,
  ): Promise<Verdict[]> {
    const requests = given.map((request) => underMode(request, this.#parts.mode()));
    const locked = await this.#parts.lock.isLocked();
    if (requests.every((request) => isAlwaysAllowed(request, { locked })))
      return requests.map(() => verdictOf(ALLOW));

    const facts = await this.#gatherFacts(requests, history, locked);
    const calls: Call[] = [];
    for (const request of requests) calls.push(await this.#gatherCall(request, facts));
    // Another batch of this turn may have sent something while the facts were gathered.
    const decided = decide(calls, { ...facts, sent: this.#sent });
    for (const { request, decision } of decided)
      if (decision.ruling === 'allow') this.#sent = withSent(this.#sent, request, history);

    const asked = decided.filter(({ decision }) => decision.ruling === 'ask');
    const answer = asked.length === 0 ? NOBODY_TO_ASK : await this.#ask(asked, facts, signal);
    return decided.map(({ request, decision }) => {
      if (decision.ruling !== 'ask') return verdictOf(decision);
      if (answer.ruling === 'deny') return verdictOf(answer);
      this.#sent = withSent(this.#sent, request, history);
      if (request.ruling === 'ask') this.#agreed.set(request.call, request.plan.effects);
      const sites = decision.site === undefined ? undefined : [decision.site];
      return { allowed: true, by: answer.by, sites };
    });
  }

  async #gatherFacts(
    requests: readonly GateRequest[],
    history: readonly Message[],
    locked: boolean,
  ): Promise<Facts> {
    const { mode, floor, approvals, routine, adapters } = this.#parts;
    const territory = await this.#parts.territory();
    const usesAddress = requests.some((request) => effectOf(request, 'address'));
    return {
      history,
      territory,
      mode: mode(),
      locked,
      localOnly: floor.isSet,
      approvals: approvals.inForce(),
      sent: this.#sent,
      notesHoldNumber: usesAddress && (await notesHoldNumber(territory)),
      year: new Date().getFullYear(),
      routine,
      adapters,
    };
  }

  async #gatherCall(request: GateRequest, facts: Facts): Promise<Call> {
    const { harmless, screen, fileHistory, holdOn } = this.#parts;
    const { history, territory, locked } = facts;
    const need = effectOf(request, 'screen')?.need;
    // Looking at the screen may show the user a notice, which would mislead if the call is denied anyway.
    const usesScreen = need && !locked && request.ruling !== 'deny';
    const command = effectOf(request, 'command');
    const approval = commandApproval(request, facts);
    const holds = await Promise.all(pathsToLookUp(request, history).map((path) => holdOn(path)));
    return {
      request,
      worksWhenLocked: harmless.has(request.call.name),
      files: await factsAbout(request.plan.effects, history, territory, fileHistory),
      holds: holds.filter((hold) => hold !== undefined),
      unseenFiles:
        command && approval
          ? unseenFiles(command, fileHistory.arrivalsSince(approval.at), territory)
          : [],
      screenRefusal: usesScreen ? await screen.refusal(need) : undefined,
      agreedEffects: this.#agreed.get(request.call),
    };
  }

  async #ask(asked: Decided[], { territory }: Facts, signal: AbortSignal): Promise<Allow | Deny> {
    const { confirm, lock, screen } = this.#parts;
    if (!confirm) return NOBODY_TO_ASK;
    const offers = await this.#offersFor(asked, territory);
    const confirmation = await confirmationOf(asked, offers, territory.home);
    const finished = new AbortController();
    const open = AbortSignal.any([signal, finished.signal]);
    try {
      await abortable(screen.clearForDialog(), open);
      signal.throwIfAborted();
      const answerOrLock = Promise.race([confirm(confirmation, open), lock.until(true, open)]);
      const answer = await abortable(answerOrLock, open);
      if (answer === undefined || (await lock.isLocked())) return LOCKED;
      if (answer === 'no') return SAID_NO;
      offers.find((offer) => offer.answer === answer)?.take();
      return { ruling: 'allow', by: 'user' };
    } catch (error) {
      throwIfBug(error);
      return error instanceof TimedOut ? NO_ANSWER : ASKING_FAILED;
    } finally {
      finished.abort();
    }
  }

  async #offersFor(
    asked: Decided[],
    territory: Territory,
  ): Promise<(Offer & { take: () => void })[]> {
    const { approvals, screen } = this.#parts;
    const lasting = lastingOffers(asked, territory).map(({ answer, label, approval, lastsMs }) => ({
      answer,
      label,
      take: () => {
        approvals.grant(approval, lastsMs);
      },
    }));
    const wantsWholeScreen = asked
      .map(({ request }) => effectOf(request, 'screen'))
      .some((effect) => effect?.need === 'grant' && !effect.confined);
    const narrower = wantsWholeScreen ? await screen.confinement() : undefined;
    if (!narrower) return lasting;
    const { application, take } = narrower;
    return [...lasting, { answer: 'confined', label: `Only in ${application}`, take }];
  }
}

function verdictOf(decision: Allow | Deny): Verdict {
  if (decision.ruling === 'allow') return { allowed: true, by: decision.by };
  const { reason, forUser, untrusted } = decision;
  return { allowed: false, reason, forUser, untrusted };
}
