// The server picks the matches. Only the dates of the last ones are fetched, and only the page that is shown in full.
import type { ImapFlow, SearchObject } from 'imapflow';
import { Problem } from '../../lib/errors.ts';
import type { Folders } from './folders.ts';
import { fetchMessages, timeOf } from './messages.ts';
import { partsOf } from './parts.ts';
import { hasWithoutAccents, piecesOf, wordsWanted } from './spelling.ts';
import type { Condition, Found, Search, StoredMessage } from './types.ts';
import { searchUids } from './uids.ts';

const MAX_FOLDERS = 50;
/** A folder's numbers follow the order of filing, which is nearly that of arrival, so this many more are compared. */
const SPARE = 200;
/** A search by date or by attachment checks this many candidates in each folder. */
const MAX_CHECKED = 2000;
/** The headers of this many of the last messages are compared without accents, in each folder and in all. */
const MAX_COMPARED = { inFolder: 1000, inAll: 3000 };
const DAY_MS = 86_400_000;

interface Match {
  folder: string;
  uid: number;
  arrivedAt: number;
}

interface InFolder {
  matches: Match[];
  total: number;
  unchecked: number;
}

/** These messages of the open folder meet a condition, although the server doesn't think so. */
type AlsoMeeting = Map<Condition, number[]>;

export async function searchMail(
  client: ImapFlow,
  folders: Folders,
  usual: string,
  search: Search,
  signal: AbortSignal,
): Promise<Found> {
  const { where, offset, limit } = search;
  const { paths, skipped } =
    where === 'most' || where === 'all'
      ? await folders.toSearch(where)
      : { paths: [where === 'usual' ? usual : await folders.named(where.folder)], skipped: [] };
  const searched: string[] = [];
  const results: InFolder[] = [];
  for (const folder of paths.slice(0, MAX_FOLDERS)) {
    try {
      await folders.open(folder);
    } catch (error) {
      // One folder that is closed to the user, as a shared one may be, is only named as skipped.
      if (paths.length > 1 && error instanceof Problem) continue;
      throw error;
    }
    searched.push(folder);
    results.push(await searchFolder(client, folder, search, new Map()));
  }
  const usualFirst = searched.toSorted((a, b) => Number(b === usual) - Number(a === usual));
  const second =
    results.every(({ total }) => total === 0) && wordsWanted(search.conditions).length > 0
      ? await searchWithoutAccents(client, folders, usualFirst, search)
      : undefined;
  const final = second?.results.length ? second.results : results;
  const matches = final.flatMap((result) => result.matches);
  const page = matches.sort(newestFirst).slice(offset, offset + limit);
  const fetched = new Map<string, Map<number, StoredMessage>>();
  for (const [folder, inFolder] of Map.groupBy(page, (match) => match.folder)) {
    await folders.open(folder);
    const uids = inFolder.map(({ uid }) => uid);
    fetched.set(folder, await fetchMessages(client, uids, 'preview', signal));
  }
  return {
    messages: page.flatMap(({ folder, uid }) => fetched.get(folder)?.get(uid) ?? []),
    total: final.reduce((sum, { total }) => sum + total, 0),
    unchecked: final.reduce((sum, { unchecked }) => sum + unchecked, 0),
    withoutAccents: second?.reach,
    searched,
    skipped: [...paths.filter((path) => !searched.includes(path)), ...skipped],
  };
}

/** The words are compared here, and the server still judges the rest of the query. */
async function searchWithoutAccents(
  client: ImapFlow,
  folders: Folders,
  paths: string[],
  search: Search,
): Promise<{ results: InFolder[]; reach: Found['withoutAccents'] }> {
  const wanted = wordsWanted(search.conditions);
  const conditions = search.conditions.filter((one) => wordsWanted([one]).length === 0);
  const results: InFolder[] = [];
  let [compared, isAll] = [0, true];
  for (const folder of paths) {
    const room = Math.min(MAX_COMPARED.inFolder, MAX_COMPARED.inAll - compared);
    if (room === 0) return { results, reach: { compared, isAll: false } };
    await folders.open(folder);
    const candidates = await searchUids(client, queryOf({ ...search, conditions }, new Map()));
    const uids = candidates.slice(-room);
    if (uids.length === 0) continue;
    compared += uids.length;
    isAll &&= uids.length === candidates.length;
    const headers = await client.fetchAll(uids, { envelope: true }, { uid: true });
    const also: AlsoMeeting = new Map();
    for (const words of wanted) {
      const meeting = headers.flatMap(({ uid, envelope }) =>
        envelope && hasWithoutAccents(envelope, words) ? uid : [],
      );
      if (meeting.length > 0) also.set(words, meeting);
    }
    if (also.size > 0) results.push(await searchFolder(client, folder, search, also));
  }
  return { results, reach: { compared, isAll } };
}

function queryOf({ conditions, where, since, before }: Search, also: AlsoMeeting): SearchObject {
  return {
    ...allOf(conditions.map((condition) => compile(condition, also))),
    // Gmail's folder of all mail holds the drafts too.
    ...(where === 'most' && { draft: false }),
    // A server compares whole days in its own zone, so it is asked for a day more on each side.
    ...(since !== undefined && { since: new Date(since - DAY_MS) }),
    ...(before !== undefined && { before: new Date(before + DAY_MS) }),
  };
}

async function searchFolder(
  client: ImapFlow,
  folder: string,
  search: Search,
  also: AlsoMeeting,
): Promise<InFolder> {
  const { since, before, hasAttachment, offset, limit } = search;
  const query = queryOf(search, also);
  const check = async (uids: number[]): Promise<Match[]> => {
    if (uids.length === 0) return [];
    const items = { internalDate: true, bodyStructure: hasAttachment !== undefined };
    return (await client.fetchAll(uids, items, { uid: true }))
      .filter(({ internalDate }) => internalDate !== undefined)
      .filter(
        ({ bodyStructure }) =>
          hasAttachment === undefined ||
          hasAttachment ===
            partsOf(bodyStructure).attachments.some(({ isIncidental }) => !isIncidental),
      )
      .map(({ uid, internalDate }) => ({ folder, uid, arrivedAt: timeOf(internalDate) ?? 0 }))
      .filter(
        ({ arrivedAt }) => arrivedAt >= (since ?? -Infinity) && arrivedAt < (before ?? Infinity),
      );
  };

  const uids = await searchUids(client, query);
  if ((since ?? before ?? hasAttachment) !== undefined) {
    const matches = await check(uids.slice(-MAX_CHECKED));
    return { matches, total: matches.length, unchecked: Math.max(0, uids.length - MAX_CHECKED) };
  }
  const last = await check(uids.slice(-(offset + limit + SPARE)));
  const oldestShown = last.toSorted(newestFirst)[offset + limit - 1];
  if (!oldestShown || last.length === uids.length || !isShuffled(last))
    return { matches: last, total: uids.length, unchecked: 0 };
  // Old mail was filed here lately, as by an import, so newer mail may have lower numbers.
  const recent = await searchUids(client, {
    ...query,
    since: new Date(oldestShown.arrivedAt - DAY_MS),
  });
  const ends = new Set([...recent.slice(0, MAX_CHECKED), ...recent.slice(-MAX_CHECKED)]);
  return { matches: await check([...ends]), total: uids.length, unchecked: 0 };
}

function newestFirst(a: Match, b: Match): number {
  return b.arrivedAt - a.arrivedAt || b.uid - a.uid;
}

function isShuffled(inOrder: Match[]): boolean {
  let latest = 0;
  return inOrder.some(
    ({ arrivedAt }) => (latest = Math.max(latest, arrivedAt)) - arrivedAt > DAY_MS,
  );
}

/** The library's query has one place for each field. An OR of one operand adds further conditions in brackets. */
function allOf([first = {}, ...rest]: SearchObject[]): SearchObject {
  if (rest.length === 0) return first;
  return { ...('or' in first ? { not: { not: first } } : first), or: [allOf(rest)] };
}

function compile(condition: Condition, also: AlsoMeeting): SearchObject {
  const inner = (one: Condition): SearchObject => compile(one, also);
  switch (condition.kind) {
    case 'words': {
      const own = allOf(piecesOf(condition).map((piece) => ({ [condition.field]: piece })));
      const uids = also.get(condition);
      return uids ? { or: [own, { uid: uids.join(',') }] } : own;
    }
    case 'flag':
      return { [condition.flag]: true };
    case 'size':
      return { [condition.bound]: condition.bytes };
    case 'any':
      return { or: condition.conditions.map(inner) };
    case 'all':
      return allOf(condition.conditions.map(inner));
    case 'not':
      return condition.condition.kind === 'flag'
        ? { [condition.condition.flag]: false }
        : { not: inner(condition.condition) };
  }
}
