import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import type { Network } from 'agent-harness';

export const network: Network = {
  resolve: async (host) => (await lookup(host, { all: true })).map(({ address }) => address),

  async fetch(url, addresses, { headers, form, signal }) {
    const { Agent, fetch } = await import('undici');
    const all = addresses.map((address) => ({ address, family: isIP(address) }));
    const pinned: LookupFunction = (_host, _options, answer) => {
      answer(null, all);
    };
    // With no keep-alive, each connection ends with its response.
    const dispatcher = new Agent({
      connect: { lookup: pinned },
      autoSelectFamily: true,
      pipelining: 0,
      allowH2: false,
    });
    const request = { method: form ? 'POST' : 'GET', headers, body: form, signal, dispatcher };
    return fetch(url, { ...request, redirect: 'manual' });
  },
};
