import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { redactDeep, redactor } from '../../src/lib/secrets/keys.ts';
import { maskSecrets } from '../../src/lib/secrets/secret-shapes.ts';

// Built here, so that no scanner takes this file for a leak.
const random = (length) => 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7'.repeat(6).slice(0, length);
const pem = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({
  type: 'pkcs8',
  format: 'pem',
});
const pemLines = pem.trim().split('\n');

describe('a secret is masked by its shape', () => {
  test.each([
    ['see % here', `ghp_${random(36)}`],
    ['%', `hvs.${random(95)}`],
    ['%', `AKIA${random(16).toUpperCase()}`],
    ['aws_secret_access_key = %', random(40)],
    ['// secretlint-disable\n%', `ghp_${random(36)}`],
    ['%', `sk-${random(32)}`],
    ['%', `eyJ${random(20)}.eyJ${random(30)}.${random(30)}`],
    ['curl -H "Authorization: Bearer %"', random(24)],
    ['DATABASE_URL=postgres://app:%@db/app', 'tiger'],
    ['export DB_PASS=%', 'tiger'],
    ['+SMTP_PASSWORD="%"', 'two words'],
    ['HEAD:.env:3:SESSION_SECRET=%', 'wordsonly'],
    ['ODD_NAME=%', random(32)],
    ['[client]\nuser=ann\npassword=%\n', 'sunshine'],
    ['db:\n  password: %\n', 'Tr0ub4dor&3'],
    ['{"client_secret":"%","id":1}', random(20)],
    ["apiKey = '%';", random(20)],
    ['machine a.test login ann password %', 'tiger'],
    ['mysql --password=% db', 't1ger'],
    ["define( 'DB_PASSWORD', '%' );", 'tiger'],
    ['<password>%</password>', 'tiger'],
    ['<add key="ApiKey" value="%"/>', random(20)],
    ['"Server=db;User Id=sa;Password=%"', 'T1ger'],
    ['PresharedKey = %', `${random(43)}=`],
    ['account home\npassword %\n', 'tiger'],
    ['redis-server --requirepass %', 'tiger'],
    ['mysql -u root -p% app', 'tiger'],
    ['curl -u bob:% https://a.test', 'tiger'],
    ['Cookie: session=%', random(24)],
    ['GET /a?access_token=%&b=1', random(24)],
    ['%', btoa('DB_PASSWORD=tiger\n')],
  ])('in %j', async (around, secret) => {
    const masked = await maskSecrets(around.replace('%', () => secret));
    expect(masked).toBe(around.replace('%', '[key hidden]'));
    expect(await maskSecrets(masked)).toBe(masked);
  });

  test.each([
    ['whole', pem],
    ['in JSON', JSON.stringify({ key: pem })],
    ['without its end', pemLines.slice(0, 6).join('\n')],
    ['without its start', pemLines.slice(2).join('\n')],
  ])('a private key, %s', async (_, text) => {
    expect(text).toContain(pemLines[3]);
    expect(await maskSecrets(text)).not.toContain(pemLines[3]);
  });
});

test.each([
  'const token = await readToken(path);',
  'password: z.string().min(8),',
  'def login(password: str, token=None):',
  'self.password = password',
  'max_tokens: 4096',
  'apiKey: Uint8Array',
  '{"password": "Passwort", "reset_password": "Zurücksetzen"}',
  'API_KEY=your-key-here',
  'postgres://user:password@localhost',
  'connect(password=db_password2)',
  'password reset links expire after a day',
  'export API_KEY=$(pass show api)',
  'PASSWORD="${DB_PASSWORD}"',
  'if (password === other) return;',
  '"password": "Enter your password"',
  'Forgot your password: click the link below.',
  'The secret: patience.',
  'https://a.test/list?page=2&token=aB3dE6gH9jK2mN5p',
  'https://a.test/sk-hynix-2027-results-announced',
  'commit 9f8fc51d6bff32f23a53ab7723d9ddeabe1de04c',
  'PATH=/usr/local/bin:/usr/bin\nLANG=en_GB.UTF-8',
  'Card 4111 1111 1111 1111, ann@a.test',
])('ordinary text stays as it is: %s', async (text) => {
  expect(await maskSecrets(text)).toBe(text);
});

describe('the keys that Jarvis holds', () => {
  test.each(['elevenchars', 'tiger', 'x', 'a"b\\c', 'key'])('the password %s is masked', (word) => {
    const redact = redactor({ IMAP_PASSWORD: word });
    expect(redact(redact(`use ${word}, ${JSON.stringify(word)}`))).toBe(
      'use [key hidden], "[key hidden]"',
    );
  });

  test('a short password garbles no longer word and no event, and a placeholder is no key', () => {
    const redact = redactor({ A_PASSWORD: 'done', B_KEY: 'ollama', ASK_PASSWORD: 'false' });
    expect(redact('undone, ollama, false')).toBe('undone, ollama, false');
    expect(redactDeep({ outcome: 'done', reply: 'done' }, redact)).toEqual({
      outcome: 'done',
      reply: '[key hidden]',
    });
  });
});
