import { basename } from 'node:path';
import { holdsUntrusted, type Effect, type Message, type UserPart } from 'agent-harness';
import { isWithin, tilde } from '../../lib/places.ts';
import { PROJECT_NOTES } from '../../settings/workspace-files.ts';
import { AFTER_UNTRUSTED, ALLOW, ask, deny, type Decided, type Decision } from '../decision.ts';
import { effectOf, type Call, type Facts } from '../facts.ts';
import { trustedFolders } from './approvals.ts';
import {
  holdsSecret,
  isGoverning,
  isHiddenOrStartUp,
  isOffLimits,
  isSecret,
  isServerCode,
  isStandingInstruction,
  isTemporary,
} from './paths.ts';
import { isPlainName, ordinaryFolderOf } from './plain-files.ts';

type Change = Extract<Effect, { kind: 'write' | 'remove' }>;
type Situation = Facts & Pick<Call, 'files'>;

const MAY_HOLD_KEYS = ask('This may hold passwords or keys.');

export function judgeFiles({ request, files }: Call, facts: Facts): Decision[] {
  const situation = { ...facts, files };
  return request.plan.effects.map((effect) => {
    if (effect.kind === 'read') return judgeReading(effect.path, situation);
    if (effect.kind === 'open') return judgeOpening(effect.path, situation);
    if (effect.kind === 'write' || effect.kind === 'remove') return judgeChange(effect, situation);
    return ALLOW;
  });
}

function judgeReading(path: string, { territory }: Situation): Decision {
  return isSecret(path, territory) ? MAY_HOLD_KEYS : ALLOW;
}

/** A page or a playlist can name an address, and the application would then fetch it. */
function judgeOpening(path: string, { history, files, localOnly }: Situation): Decision {
  const { author = 'user', mayFetch = false } = files.get(path) ?? {};
  if (author === 'user') return ALLOW;
  if (holdsUntrusted(history))
    return ask(`Jarvis wrote this file, and is opening it ${AFTER_UNTRUSTED}.`);
  if (mayFetch && author === 'jarvis after untrusted text')
    return ask(`Jarvis wrote this file ${AFTER_UNTRUSTED}, and it may load things from the web.`);
  if (mayFetch && localOnly)
    return ask('Jarvis wrote this file, and it may load things from the web despite Local only.');
  return ALLOW;
}

function judgeChange(change: Change, situation: Situation): Decision {
  const { history, territory } = situation;
  const { kind, path, marked } = change;
  if (isOffLimits(path, territory)) {
    const rule = "Jarvis can't change its own settings, data or code, or anything under .git";
    return deny(`${path} is off limits. ${rule}.`, `${rule}.`);
  }
  const wary = holdsUntrusted(history) && !marked;
  const isProjectNotes =
    basename(path) === PROJECT_NOTES && territory.lasting.some((root) => isWithin(path, root));
  if (wary && (isProjectNotes || isStandingInstruction(path, territory)))
    return ask(`This changes Jarvis's standing instructions, ${AFTER_UNTRUSTED}.`);
  if (isGoverning(path, territory))
    return ask('This sets what runs by itself, or the rules of a project.');
  if (isServerCode(path, territory)) return ask('An MCP server that Jarvis starts may run this.');
  const taken = kind === 'remove' ? path : change.from;
  if (taken !== undefined && holdsSecret(taken, territory)) return MAY_HOLD_KEYS;
  if (isHiddenOrStartUp(path, territory)) return ask('This is a hidden or start-up file.');
  if (kind === 'remove' || change.restores) return ALLOW;
  return judgeNetEffect(change, situation) ?? (wary ? judgeNewFile(change, situation) : ALLOW);
}

/** Steps that are each harmless can add up to a deletion or an overwrite. */
function judgeNetEffect(
  { path, from, copies }: Change,
  situation: Situation,
): Decision | undefined {
  const { territory, files } = situation;
  if (
    from !== undefined &&
    !copies &&
    isTemporary(path, territory) &&
    !isTemporary(from, territory)
  )
    return {
      ...ask('That folder is emptied from time to time, so moving something there deletes it.'),
      amountsTo: 'trash',
    };
  const aside = files.get(path)?.movedAsideTo;
  if (aside === undefined || isWithin(path, territory.workspace) || isTrusted(path, situation))
    return undefined;
  const shown = tilde(aside, territory.home);
  return { ...ask(`This takes the place of what Jarvis moved to ${shown}.`), amountsTo: 'replace' };
}

/** A move that makes room for a later call is half of an overwrite, so a no must stop both. */
export function clearsTheWay(
  { request, decision }: Decided,
  later: readonly Decided[],
  { territory: { workspace } }: Facts,
): Decision | undefined {
  const left = effectOf(request, 'remove');
  if (decision.ruling !== 'allow' || !left || isWithin(left.path, workspace)) return undefined;
  const isRefilled = later
    .filter((other) => other.decision.ruling === 'ask')
    .flatMap((other) => other.request.plan.effects)
    .some((effect) => effect.kind === 'write' && isWithin(effect.path, left.path));
  return isRefilled ? ask('This makes room for something else to take its place.') : undefined;
}

function judgeNewFile({ path, from, copies, isFolder }: Change, situation: Situation): Decision {
  const { history, territory, files } = situation;
  const { exists = false, movesPlainFiles = false } = files.get(path) ?? {};
  if (exists && from === undefined) {
    // Outside the workspace, changing a file asks by its level, unless the user trusts that folder.
    const isAsked = !isWithin(path, territory.workspace) && !isTrusted(path, situation);
    // Code must be read before it is edited, so that alone doesn't end the trust.
    if (isAsked || (isTrusted(path, situation) && !holdsTextFromOutside(history))) return ALLOW;
  }
  const doing = from !== undefined && !copies ? 'moving' : exists ? 'changing' : 'creating';
  if (!(from === undefined ? (isFolder ?? isPlainName(path)) : movesPlainFiles))
    return ask(`Jarvis is ${doing} something that is not a plain document, ${AFTER_UNTRUSTED}.`);
  const comesFromOrdinary =
    from === undefined ||
    copies === true ||
    isOrdinary(from, situation) ||
    isTemporary(from, territory);
  return comesFromOrdinary && isOrdinary(path, situation)
    ? ALLOW
    : ask(`Jarvis is ${doing} a file in a code project or an unusual place, ${AFTER_UNTRUSTED}.`);
}

/** Text from the web, from mail or from a pipe counts, and so does a summary that may hold some. */
function holdsTextFromOutside(history: readonly Message[]): boolean {
  const comesFromOutside = (part: UserPart): boolean =>
    part.type === 'summary' || (part.type === 'attachment' && !part.isLocal);
  return history.some((message) => {
    if (!message.untrusted || message.role === 'assistant') return false;
    if (message.role === 'tool') return message.origin === 'remote';
    return message.images !== undefined || message.content.some(comesFromOutside);
  });
}

function isOrdinary(path: string, situation: Situation): boolean {
  const { territory, files } = situation;
  if (isTrusted(path, situation)) return true;
  return ordinaryFolderOf(path, territory) !== undefined && !files.get(path)?.inProject;
}

function isTrusted(path: string, facts: Facts): boolean {
  return trustedFolders(facts).some((folder) => isWithin(path, folder));
}
