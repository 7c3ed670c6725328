// A made-up address can carry a secret out. So can a choice among a page's links, and so can a query.
import {
  addressKey,
  holdsPrivate,
  holdsUntrusted,
  type Effect,
  type GateRequest,
  type Message,
} from 'agent-harness';
import { AFTER_UNTRUSTED, ALLOW, ask, type Decision } from '../decision.ts';
import { leakIn } from './private-content.ts';
import { giverOf } from './provenance.ts';
import type { Outing, Situation } from '../facts.ts';

const LINKS_PER_TURN = 5;
const YOUR_CONTENT = 'your files, mail or screen';

type Visit = Extract<Outing, { kind: 'address' }>;

/** What a call would send out, to be noted once it is allowed. */
export function outingsOf({ call, plan }: GateRequest, history: readonly Message[]): Outing[] {
  return plan.effects.flatMap((effect): Outing[] => {
    if (effect.kind === 'query') return [{ kind: 'query', call, text: effect.text }];
    if (effect.kind !== 'address') return [];
    const { url, cached = false } = effect;
    const isLink = giverOf(url, history) === 'link';
    return [{ kind: 'address', call, key: addressKey(url), cached, isLink }];
  });
}

/** One decision for each address of a call. Each counts against those after it. */
export function judgeAddresses(request: GateRequest, situation: Situation): Decision[] {
  const visitsIn = (outings: readonly Outing[]): Visit[] =>
    outings.filter((outing) => outing.kind === 'address');
  // A call is judged again just before it runs, and then only those that came before it count.
  const place = situation.outings.findIndex(({ call }) => call === request.call);
  const earlier = visitsIn(place < 0 ? situation.outings : situation.outings.slice(0, place));
  const own = visitsIn(outingsOf(request, situation.history));
  return request.plan.effects
    .filter((effect) => effect.kind === 'address')
    .map((effect, at) => judgeAddress(effect, [...earlier, ...own.slice(0, at)], situation));
}

function judgeAddress(
  { url, cached = false }: Extract<Effect, { kind: 'address' }>,
  earlier: Visit[],
  { history, localOnly, notesHoldNumber }: Situation,
): Decision {
  const giver = giverOf(url, history);
  if (giver === 'user') return ALLOW;
  // What Jarvis fetches itself is refused under Local only, but it has no say over another program.
  if (localOnly && !cached) return ask('Local only is on, and you did not give this address.');
  if (!holdsUntrusted(history)) return ALLOW;
  if (!giver) return ask(`Jarvis made up this address ${AFTER_UNTRUSTED}.`);

  const site = siteOf(url);
  const agreed = history.some((one) => one.role === 'tool' && one.sites?.includes(site));
  if (giver === 'link' && (holdsPrivate(history) || notesHoldNumber) && !agreed) {
    const reason = `Jarvis has read ${YOUR_CONTENT}, and its choice of links could tell ${site} what it read. A yes covers that site's links in this conversation.`;
    return { ...ask(reason), site };
  }
  const same = earlier.filter(({ key }) => key === addressKey(url));
  if (!cached && same.some((visit) => !visit.cached))
    return ask(
      'Jarvis has just used this address, and repeating it could be a signal to the site.',
    );
  const followed = new Set(earlier.filter(({ isLink }) => isLink).map(({ key }) => key)).size;
  const isAtLimit = followed > 0 && followed % LINKS_PER_TURN === 0;
  return giver === 'link' && same.length === 0 && isAtLimit
    ? ask(`Jarvis has followed ${followed} links from pages for this request, and wants to go on.`)
    : ALLOW;
}

export function judgeQuery(
  query: Extract<Effect, { kind: 'query' }>,
  { call }: GateRequest,
  { history, outings }: Situation,
): Decision {
  if (!holdsUntrusted(history)) return ALLOW;
  const place = outings.findIndex((outing) => outing.call === call);
  const earlier = (place < 0 ? outings : outings.slice(0, place)).flatMap((outing) =>
    outing.kind === 'query' ? outing.text : [],
  );
  const leak = leakIn(query, earlier, history);
  if (leak === 'repeated')
    return ask(`This sends out something from ${YOUR_CONTENT} that you didn't say.`);
  return leak ? ask(`Jarvis put a long number or code in this ${AFTER_UNTRUSTED}.`) : ALLOW;
}

function siteOf(url: string): string {
  return URL.parse(url.includes('://') ? url : `https://${url}`)?.host ?? url;
}
