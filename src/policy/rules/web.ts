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
import type { Call, Facts, Sent } from '../facts.ts';

const LINKS_PER_TURN = 5;
const YOUR_CONTENT = 'your files, mail or screen';

type Visit = Extract<Sent, { kind: 'address' }>;

/** Adds what an allowed call sends out. A call is judged twice, but counts only once. */
export function withSent(
  sent: readonly Sent[],
  request: GateRequest,
  history: readonly Message[],
): readonly Sent[] {
  const isCounted = sent.some(({ call }) => call === request.call);
  return isCounted ? sent : [...sent, ...sentBy(request, history)];
}

/** A call is judged again just before it runs, and then only the calls that came before it count. */
function sentBefore({ call }: GateRequest, sent: readonly Sent[]): readonly Sent[] {
  const place = sent.findIndex((one) => one.call === call);
  return place < 0 ? sent : sent.slice(0, place);
}

function sentBy({ call, plan }: GateRequest, history: readonly Message[]): Sent[] {
  return plan.effects.flatMap((effect): Sent[] => {
    if (effect.kind === 'query') return [{ kind: 'query', call, text: effect.text }];
    if (effect.kind !== 'address') return [];
    const { url, cached = false } = effect;
    const isLink = giverOf(url, history) === 'link';
    return [{ kind: 'address', call, key: addressKey(url), cached, isLink }];
  });
}

/** Each address of a call counts against those after it. */
export function judgeAddresses({ request }: Call, facts: Facts): Decision[] {
  const visitsIn = (sent: readonly Sent[]): Visit[] => sent.filter((one) => one.kind === 'address');
  const earlier = visitsIn(sentBefore(request, facts.sent));
  const own = visitsIn(sentBy(request, facts.history));
  return request.plan.effects
    .filter((effect) => effect.kind === 'address')
    .map((effect, at) => judgeAddress(effect, [...earlier, ...own.slice(0, at)], facts));
}

function judgeAddress(
  { url, cached = false }: Extract<Effect, { kind: 'address' }>,
  earlier: Visit[],
  { history, localOnly, notesHoldNumber }: Facts,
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

export function judgeQueries({ request }: Call, { history, sent, year }: Facts): Decision[] {
  if (!holdsUntrusted(history)) return [];
  const earlier = sentBefore(request, sent).flatMap((one) =>
    one.kind === 'query' ? one.text : [],
  );
  return request.plan.effects
    .filter((effect) => effect.kind === 'query')
    .map((query) => {
      const leak = leakIn(query, earlier, history, year);
      if (leak === 'repeated')
        return ask(`This sends out something from ${YOUR_CONTENT} that you didn't say.`);
      return leak ? ask(`Jarvis put a long number or code in this ${AFTER_UNTRUSTED}.`) : ALLOW;
    });
}

function siteOf(url: string): string {
  return URL.parse(url.includes('://') ? url : `https://${url}`)?.host ?? url;
}
