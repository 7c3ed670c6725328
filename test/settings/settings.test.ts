import { expect, test } from 'vitest';
import { openSettings } from '../../src/skills/declarations.ts';
import { CONFIG, makeHome } from '../support/home.ts';
import { skills } from '../support/skills.ts';

const load = (content) => openSettings(makeHome({ [CONFIG]: content }).places, skills).load();
const CLEAN = '# Mine\npermissions: strict\nlimits:\n  steps: 5\n';

test.each([
  ['as written', CLEAN],
  ['with a byte order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['with a value in capitals', CLEAN.replace('strict', 'Strict')],
  ['with a key left empty', `${CLEAN}models:\n  # none yet\n`],
])('settings read the same %s', async (_, content) => {
  expect(await load(content)).toMatchObject({
    permissions: 'strict',
    limits: { steps: 5, tokens: 400_000 },
  });
});

test.each([
  ['hotkey: F9\n\tmodel: x\n', /line 2: Tabs/],
  ['hotkey: F9\nhotkey: F8\n', /line 2: Map keys must be unique/],
  ['hotkey: F9\nmodel: [a\n', /line 2: /],
  ['hotkey: F9\nmodel: *nothing\n', /line 2: .*alias/],
  ['hotkey: F9\n\npermisions: strict\n', /line 3: there is no key "permisions"/],
  [
    'limits:\n  tokens: 9\n  steps: many\npermissions: lax\n',
    /(?=.*line 3: limits.steps)(?=.*line 4: permissions.*"strict")/s,
  ],
  ['\nmodel: gpt\n', /line 2: model: "gpt"/],
  ['hotkey: F9\ntext_to_speech:\n  voice: bob\n', /line 3: text_to_speech.voice: expected one of/],
  [
    'models:\n  box:\n    provider: vllm\n    effort: low\n',
    /line 4: there is no key "models.box.effort"/,
  ],
  ['fallback:\n  - embedded\n  - nope\n', /line 3: fallback.1/],
  ['hotkey: F9\nmodel:\u00a0claude\ncues: true\n', /line 2: it has a no-break space/],
  ['```yaml\nhotkey: F9\n```\n', /line 1: this ``` is Markdown's/],
  ['- a list\n', /line 1: .*expected object/],
  ['#'.repeat(70_000), /over the limit of 64 kB/],
])('a fault is named with its line (case %#)', async (content, message) => {
  await expect(load(content)).rejects.toMatchObject({
    exit: 3,
    message: expect.stringMatching(message),
  });
});
