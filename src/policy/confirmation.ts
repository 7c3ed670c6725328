// A dialog is worded so that it can't hide part of what will run.
import type { Confirmation, Offer } from '../protocol/requests.ts';
import { tilde } from '../lib/places.ts';
import { formatCount } from '../lib/text/text.ts';
import { revealCommand, revealDiff, revealLine, revealText } from '../lib/text/reveal.ts';
import type { Decided } from './decision.ts';
import { countFiles } from './file-facts.ts';

/** The gravest kind comes first. Each has its words for one call and for several. */
const KINDS = {
  folder: ['Delete 1 folder', 'Delete # folders'],
  command: ['Run 1 command', 'Run # commands'],
  message: ['Send 1 message', 'Send # messages'],
  lasting: ['Do 1 thing that cannot be undone', 'Do # things that cannot be undone'],
  send: ['Send out 1 address or search', 'Send out # addresses or searches'],
  trash: ['Delete 1 file', 'Delete # files'],
  replace: ['Change or replace 1 file', 'Change or replace # files'],
  read: ['Read 1 file that may hold secrets', 'Read # files that may hold secrets'],
  move: ['Move 1 file or folder', 'Move # files or folders'],
  create: ['Create 1 file', 'Create # files'],
  other: ['Do 1 other thing', 'Do # other things'],
} as const;
type Kind = keyof typeof KINDS;
const ORDER = Object.keys(KINDS) as Kind[];

const NAMED_FOLDERS = 3;
/** Past this, the count may have stopped short. */
const MANY_FILES = 3000;
/** The dialog shows about this much on a small screen before it has to scroll. */
const AT_A_GLANCE = { lines: 14, columns: 60 };

interface Weighed extends Decided {
  kind: Kind;
  /** This is set when the call deletes a whole folder. */
  folder?: { path: string; files: number };
  /** How many files it takes away from where they are. */
  files: number;
}

export async function confirmationOf(
  questions: readonly Decided[],
  offers: readonly Offer[],
  home: string,
): Promise<Confirmation> {
  const inOrder = await Promise.all(questions.map(weigh));
  const weighed = inOrder.toSorted(
    (a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind) || b.files - a.files,
  );
  const items = inOrder.map(({ request, decision }) => {
    const { plan } = request;
    const isCommand = plan.effects.some(({ kind }) => kind === 'command');
    const isMessage = plan.effects.some(({ kind }) => kind === 'message');
    const reveal = isCommand ? revealCommand : isMessage ? revealText : revealDiff;
    const reason = 'reason' in decision ? decision.reason : undefined;
    return {
      summary: revealLine(plan.summary),
      detail: plan.detail && reveal(plan.detail),
      isCommand: isCommand || undefined,
      isMessage: isMessage || undefined,
      reason: reason && revealLine(reason),
      isGravest: (inOrder.length > 1 && request === weighed[0]?.request) || undefined,
    };
  });
  const overview = items.length > 1 ? overviewOf(weighed, home) : [];
  const lines = [
    ...overview,
    ...items.flatMap(({ summary, reason, detail }) => [summary, reason, detail]),
  ]
    .flatMap((text) => text?.split('\n') ?? [])
    .reduce((sum, line) => sum + Math.ceil((line.length || 1) / AT_A_GLANCE.columns), 0);
  return {
    overview,
    items,
    needsReading: lines + items.length / 2 > AT_A_GLANCE.lines,
    offers: offers.map(({ answer, label }) => ({ answer, label: revealLine(label) })),
  };
}

async function weigh(question: Decided): Promise<Weighed> {
  const removed = question.request.plan.effects.find((effect) => effect.kind === 'remove');
  const path = removed && 'path' in removed ? removed.path : undefined;
  const files = path === undefined ? undefined : await countFiles(path);
  const kind = kindOf(question);
  return kind === 'trash' && path !== undefined && files !== undefined && files > 0
    ? { ...question, kind: 'folder', folder: { path, files }, files }
    : { ...question, kind, files: files ?? 0 };
}

function kindOf({ request: { plan, permission }, decision }: Decided): Kind {
  const has = (kind: string): boolean => plan.effects.some((effect) => effect.kind === kind);
  const isGrave = permission === 'destructive';
  if (has('command')) return 'command';
  if (has('message')) return 'message';
  if (has('remove') && !has('write')) return 'trash';
  if (has('remove')) {
    const replaces = plan.effects.some(
      (effect) => effect.kind === 'write' && effect.version !== null,
    );
    if (decision.ruling === 'ask' && decision.amountsTo) return decision.amountsTo;
    return replaces ? 'replace' : 'move';
  }
  const copies = plan.effects.some((effect) => effect.kind === 'write' && effect.copies);
  if (has('write') && (copies || plan.undoable !== undefined))
    return isGrave || (decision.ruling === 'ask' && decision.amountsTo) ? 'replace' : 'create';
  if (isGrave) return 'lasting';
  if (has('address') || has('query')) return 'send';
  return has('read') ? 'read' : 'other';
}

/** Gives a line for each kind of call in a batch. A folder that is deleted gets a line of its own. */
function overviewOf(weighed: Weighed[], home: string): string[] {
  const named = weighed.slice(0, NAMED_FOLDERS).flatMap(({ folder }) => {
    if (!folder) return [];
    const count = folder.files > MANY_FILES ? 'thousands of' : formatCount(folder.files);
    const held = `${count} ${folder.files === 1 ? 'file' : 'files'}`;
    return revealLine(`Delete the folder ${tilde(folder.path, home)}, with its ${held}`);
  });
  const rest = weighed.slice(named.length);
  const counted = ORDER.flatMap((kind) => {
    const { length } = rest.filter((one) => one.kind === kind);
    return length === 0 ? [] : KINDS[kind][length === 1 ? 0 : 1].replace('#', formatCount(length));
  });
  return [...named, ...counted];
}
