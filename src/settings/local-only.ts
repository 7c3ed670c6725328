import { lookup } from 'node:dns/promises';
import { BlockList, isIP } from 'node:net';
import { isLocalName } from 'agent-harness';
import { REACH_WORDS, REACHES, type Destination, type Reach } from '../protocol/residency.ts';
import type { Settings } from './schema.ts';
import { Problem } from '../lib/errors.ts';
import type { Environment } from '../lib/places.ts';
import { tryBubblewrap, WITHOUT_NETWORK } from '../lib/processes/bubblewrap.ts';
import { Programs } from '../lib/processes/programs.ts';

function ranges(...subnets: string[]): (address: string) => boolean {
  const list = new BlockList();
  const family = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');
  for (const [address = '', bits] of subnets.map((subnet) => subnet.split('/')))
    list.addSubnet(address, Number(bits), family(address));
  return (address) => list.check(address, family(address));
}

const isOwn = ranges('127.0.0.0/8', '0.0.0.0/32', '::1/128');
const isNearby = ranges(
  '10.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '100.64.0.0/10',
  '169.254.0.0/16',
  'fc00::/7',
  'fe80::/10',
);

type Argv = readonly [string, ...string[]];

export const HERE: Destination = { reach: 'machine', host: null };

const hostOf = (address: string): string => new URL(address).hostname.replace(/^\[|\]$/g, '');
const reachOfIp = (ip: string): Reach =>
  isOwn(ip) ? 'machine' : isNearby(ip) ? 'network' : 'internet';

/** Judges by the address alone, so it looks nothing up. */
export function looksLocal(address: string): boolean {
  const host = hostOf(address);
  return isIP(host) ? reachOfIp(host) !== 'internet' : isLocalName(host);
}

/** A public name isn't looked up, since asking would itself tell someone. */
export async function destinationOf(address: string): Promise<Destination> {
  if (!URL.canParse(address)) return { reach: 'unknown', host: null };
  const host = hostOf(address);
  if (!looksLocal(address)) return { reach: 'internet', host };
  const found = await lookup(host, { all: true }).catch(() => []);
  const reaches = found.map((one) => reachOfIp(one.address));
  return { reach: REACHES.findLast((reach) => reaches.includes(reach)) ?? 'unknown', host };
}

/** A service is somewhere that a skill sends data to. */
export interface Service {
  /** Names the kind of data, such as "search". */
  what: string;
  name: string;
  address: string;
  /** A request whose path ends in this is passed on to the internet, wherever the service itself runs. */
  relays?: string;
}

export async function destinationOfService({ address, relays }: Service): Promise<Destination> {
  return relays === undefined
    ? destinationOf(address)
    : { reach: 'internet', host: hostOf(address) };
}

/** Enforces `residency_floor`, the Local only setting, which limits how far the user's data may go. */
export class Floor {
  readonly #settings: { readonly current: Settings };

  constructor(settings: { readonly current: Settings }) {
    this.#settings = settings;
  }

  get isSet(): boolean {
    return this.#settings.current.residency_floor !== 'internet';
  }

  allows({ reach }: Destination): boolean {
    return (
      !this.isSet ||
      REACHES.indexOf(reach) <= REACHES.indexOf(this.#settings.current.residency_floor)
    );
  }

  /** Rejects when data may not go there. With no floor, nothing is looked up. */
  async admit(subject: string, where: string | (() => Promise<Destination>)): Promise<void> {
    if (!this.isSet) return;
    const destination = await (typeof where === 'string' ? destinationOf(where) : where());
    if (this.allows(destination)) return;
    const { reach, host } = destination;
    throw this.#refusal(
      reach === 'unknown'
        ? `where data for ${subject} goes ${REACH_WORDS[reach]}`
        : `data for ${subject} would go to ${String(host)}`,
    );
  }

  async admitWebRequest(url: URL, services: readonly Service[]): Promise<void> {
    const relay = services.find(
      ({ address, relays }) =>
        relays !== undefined &&
        new URL(address).origin === url.origin &&
        url.pathname.endsWith(relays),
    );
    if (relay && this.isSet)
      throw this.#refusal(`${relay.name} would pass the ${relay.what} on to the internet`);
    await this.admit('the web', url.href);
  }

  /** Nobody can tell where a program sends things. So it is started with no network, or not at all. */
  confine(subject: string, argv: Argv, env: Environment): Argv {
    if (!this.isSet) return argv;
    const bwrap = tryBubblewrap(new Programs(env), 'offline');
    if (bwrap.works) return [bwrap.path, ...WITHOUT_NETWORK, '--', ...argv];
    const { message } = this.#refusal(`${subject} can't be kept off the network`);
    throw new Problem(`${message} ${bwrap.cause} ${bwrap.fix}`);
  }

  #refusal(why: string): Problem {
    const floor =
      this.#settings.current.residency_floor === 'machine'
        ? 'Local only is on'
        : 'data must stay on your network';
    return new Problem(
      `Refused: ${why}, and ${floor}. You can allow it in Settings, under Privacy.`,
    );
  }
}
