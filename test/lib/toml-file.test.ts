import { expect, test } from 'vitest';
import { z } from 'zod';
import { sayFinding } from '../../src/lib/files/source-file.ts';
import { tomlFile } from '../../src/lib/files/toml-file.ts';

const TEXT = `title = """
[server]
port = 1
"""
owner.name = "Ada"
"odd key" = 1

[[service]]
name = "web"

[[service]]
name = "db"
needs = [
  "disk",
  { name = "net" },
]

[service.limits]
memory = 2

[server.tls]
on = true

[server]
port = 80
`;

test.each([
  ['a dotted key', ['owner', 'name'], 5],
  ['a table that a dotted key implies', ['owner'], 5],
  ['a quoted key', ['odd key'], 6],
  ['a key in the second table of an array', ['service', 1, 'name'], 12],
  ['an element of an array', ['service', 1, 'needs', 0], 14],
  ['a key of an inline table', ['service', 1, 'needs', 1, 'name'], 15],
  ['a key in a table under an array', ['service', 1, 'limits', 'memory'], 19],
  ['a table that comes after its child', ['server'], 24],
  ['a key that a string also seems to hold', ['server', 'port'], 25],
  ['a missing key', ['service', 0, 'port'], 8],
])('a finding about %s has its line', (_, key, line) => {
  const file = tomlFile(TEXT, 'a.toml');
  file.report('error', key, 'wrong');
  expect(file.findings).toMatchObject([{ line, key: key.join('.') }]);
});

test('a wrong value is reported with its file, line and key', () => {
  const file = tomlFile(TEXT, 'a.toml');
  file.check(z.object({ port: z.string('expected text') }), ['server']);
  expect(file.findings.map(sayFinding)).toEqual(['a.toml, line 25: server.port: expected text.']);
});

test.each(['a = 1\nb = = 2\nc = 3', 'a = 1\na = 2', 'a = 1\nb = "open\nc = 3'])(
  'the syntax error in %j is reported on its line',
  (text) => {
    expect(tomlFile(text, 'a.toml')).toMatchObject({ value: undefined, findings: [{ line: 2 }] });
  },
);

test.each(['[__proto__]\nleak = 1', '__proto__.leak = 1', 'a = [{ "__proto__".leak = 1 }]'])(
  'the key in %j is refused, and changes no other object',
  (text) => {
    expect(tomlFile(text, 'a.toml').findings).toMatchObject([{ level: 'error', line: 1 }]);
    expect({}).not.toHaveProperty('leak');
  },
);
