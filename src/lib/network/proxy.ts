import { Problem } from '../errors.ts';
import type { Environment } from '../places.ts';

/** An empty string stands for no proxy. */
export interface Proxies {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

/** Reads a variable as curl does, with the lower-case name first. */
function setting(env: Environment, ...names: string[]): string {
  const values = names.flatMap((name) => [env[name.toLowerCase()], env[name]]);
  return values.find((value) => value?.trim())?.trim() ?? '';
}

export function hasProxy(env: Environment): boolean {
  return setting(env, 'HTTPS_PROXY', 'HTTP_PROXY', 'ALL_PROXY') !== '';
}

export function proxiesOf(env: Environment): Proxies {
  const address = (name: string): string => {
    const given = setting(env, name, 'ALL_PROXY');
    if (given === '') return '';
    const whole = given.includes('://') ? given.replace(/^socks5h:/, 'socks5:') : `http://${given}`;
    if (/^(https?|socks5?):$/.test(URL.parse(whole)?.protocol ?? '')) return whole;
    // The value isn't quoted, since it may hold a password.
    throw new Problem(`${name} is not a proxy's address. Write it as http://host:port.`);
  };
  return {
    httpProxy: address('HTTP_PROXY'),
    httpsProxy: address('HTTPS_PROXY'),
    noProxy: setting(env, 'NO_PROXY'),
  };
}

/** Gives the advice for someone whose request to the internet got nowhere. */
export function whatToCheck(env: Environment): string {
  return `Check the network connection${hasProxy(env) ? ' and the proxy in HTTPS_PROXY' : ''}`;
}
