// An MCP server that misbehaves once, in the way that its argument names, and is healthy from then on.
import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const fault = existsSync('failed') ? undefined : process.argv[2];
writeFileSync('failed', '');

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'flaky', version: '1' },
  }),
  'tools/list': () => ({ tools: [{ name: 'count', inputSchema: { type: 'object' } }] }),
  'tools/call': () => ({ content: [{ type: 'text', text: 'Counted.' }] }),
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  appendFileSync('seen', `${method} ${params?.arguments?.n ?? ''}\n`);
  if (fault === 'exit' && method === 'tools/call') process.exit(1);
  if (id === undefined || method === fault) continue;
  const answer = RESULTS[method]
    ? { result: RESULTS[method](params) }
    : { error: { code: -32601, message: 'Unknown' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
