// An MCP server, made with the official SDK, that speaks only the 2026 protocol. Run as a program, it serves stdio.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

export const ONLY_CURRENT = { legacy: 'reject' };

export function makeServer() {
  const server = new McpServer({ name: 'current', version: '1' });
  const add = (name, answer) =>
    server.registerTool(name, {}, () => ({ content: [{ type: 'text', text: answer() }] }));
  add('greet', () => `Hello, ${process.env.GUEST ?? 'you'}.`);
  add('grow', () => add('grown', () => 'Grown.') && 'Growing.');
  add('a.b', () => 'First.');
  add('a_b', () => 'Second.');
  return server;
}

if (import.meta.main) serveStdio(makeServer, ONLY_CURRENT);
