import { expect, test } from 'vitest';
import { parseMcpConfigs } from '../../src/settings/mcp-config.ts';

test('the usual forms of the file are read, and a wrong entry stops no other', () => {
  const read = (value) =>
    parseMcpConfigs(JSON.stringify(value), 'mcp.json', { SET: 'yes', EMPTY: '' });
  const local = {
    command: 'run',
    args: ['${SET}', '${UNSET:-b}', '${EMPTY:-c}', '${UNSET:-}', 8],
    extra: true,
  };
  for (const file of [{ mcpServers: { local } }, { local }])
    expect(read(file).servers.get('local').args).toEqual(['yes', 'b', 'c', '', '8']);

  const mixed = read({
    far: { url: 'https://a.test', headers: { a: '${SET}' } },
    off: { ...local, disabled: true },
    none: {},
    bad: { command: 'x', args: 'y' },
    unset: { command: '${UNSET}' },
  });
  expect([...mixed.servers]).toEqual([['far', { url: 'https://a.test', headers: { a: 'yes' } }]]);
  expect(mixed.problems.join('\n')).toMatch(
    /none needs a "command".*\n.*bad has a wrong "args".*\n.*unset needs the variable UNSET/,
  );
  expect(() => parseMcpConfigs('{\n"a": }', 'mcp.json', {})).toThrow(
    /mcp.json is not a JSON object/,
  );
});
