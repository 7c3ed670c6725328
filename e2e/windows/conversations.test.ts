import { mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Conversations } from '../../src/store/conversations.ts';
import { DatabaseFile } from '../../src/store/database.ts';
import { call, hold, startClaude } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { makeHome } from '../../test/support/home.ts';
import { recordBrowser } from '../../test/support/remote-mcp.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { closeMain, openMain } from '../support/main-window.ts';

const desktop = useDesktop();

const RICH = `Here is the plan for **Oban** &amp; Mull, from [the ferry's site](https://ferries.example/times?a=1&amp;b=2).

| Day | Ferry | Leaves | Adult | Car | Total |
|---|---|---|--:|--:|--:|
| Friday | Oban to Craignure | 09:50 | $1,399 | $2,480 | $3,879 |
| Sunday | Craignure to Oban | 17:05 | $1,399 | $2,480 | $3,879 |

- [x] Book the ferry
- [ ] Pack <b>boots</b>

\`\`\`sh
echo "Oban" | wc -c
\`\`\`

[Run me](file:///bin/sh) <img src=x onerror="document.title='broken'">`;

test('a conversation is held, read, copied from, continued, renamed, exported and deleted', async () => {
  const gate = hold();
  const claude = await startClaude(
    RICH,
    {
      calls: [
        call('delete_file', { path: '~/draft.odt' }),
        call('write_file', { path: 'packing.md', content: 'Boots' }),
      ],
    },
    'I kept the draft, and wrote the packing list.',
    { text: ['Herons are', gate, ' grey.'] },
    'Herons are tall.',
    'It leaves at 09:50.',
  );
  const home = makeHome(
    { ...RITUAL_OVER, 'draft.odt': 'Dear Sam', 'note.txt': 'Buy oats' },
    claude.env,
  );
  home.env.PATH = `${home.path('bin')}:${home.env.PATH}`;
  const opened = recordBrowser(home);
  const app = await launch(desktop, home);
  let { page, press, shows, field } = await openMain(app, home, 'conversations');
  const clipboard = () => desktop.tool('xclip', '-o', '-selection', 'clipboard').catch(() => '');
  const write = async (text) => {
    await field('Message').fill(text);
    await field('Message').press('Enter');
  };
  await shows('What can I do for you?');
  await inspectLooks(app, page, 'conversation-empty');

  await write('Plan my weekend on Mull');
  await shows("Oban & Mull, from the ferry's site (ferries.example)");
  await shows('Pack <b>boots</b>');
  await page.getByRole('button', { name: 'Try again' }).waitFor();
  expect(await page.locator('main img, main b').count()).toBe(0);
  expect(await page.getByRole('link').allInnerTexts()).toEqual(["the ferry's site"]);
  expect(await page.getByRole('img', { name: /^(Done|To do)$/ }).count()).toBe(2);
  await page.getByRole('link').click();
  await expect.poll(opened).toEqual(['https://ferries.example/times?a=1&b=2']);
  await press('Copy code');
  await expect.poll(clipboard).toBe('echo "Oban" | wc -c');
  await inspectLooks(app, page, 'conversation-markdown');

  const chooser = page.waitForEvent('filechooser');
  await press('Attach files');
  await (await chooser).setFiles(home.path('note.txt'));
  await shows('note.txt');
  await write('Delete my draft, and write a packing list');
  await (await app.dialog()).getByRole('button', { name: 'Cancel' }).click();
  await shows('I kept the draft');
  await shows(/Didn’t .*draft\.odt.*\s+Cancelled/);
  expect(JSON.stringify(claude.requests.at(-1))).toContain('Buy oats');
  await inspectLooks(app, page, 'conversation-calls');
  await press('Undo');
  await expect.poll(() => home.has('.local/share/jarvis/workspace/packing.md')).toBe(false);
  await expect.poll(() => page.getByRole('button', { name: 'Undo' }).count()).toBe(0);

  await page.keyboard.press('Control+n');
  await shows('What can I do for you?');
  await page.keyboard.type('Tell me of herons\n');
  await shows('Herons are');
  await press('Stop');
  await shows('Stopped.');
  await press('Try again');
  await shows('Herons are tall.');

  await field('Message').fill('A thought that I have not sent');
  await page.locator('input[type="file"]').setInputFiles(home.path('note.txt'));
  await shows('note.txt');
  await closeMain(app);
  ({ page, press, shows, field } = await openMain(app, home, 'conversations'));
  expect(await field('Message').inputValue()).toBe('A thought that I have not sent');
  await shows('No longer attached, since you left this page: note.txt');

  await field('Search conversations').fill('aignur');
  await expect.poll(() => page.innerText('nav')).not.toMatch('herons');
  await page.locator('nav').getByRole('button', { name: 'Plan my weekend' }).click();
  await shows('Book the ferry');
  await write('When does the ferry leave?');
  await shows('It leaves at 09:50.');
  expect(JSON.stringify(claude.requests.at(-1).messages)).toContain('Oban to Craignure');

  await press('More');
  await inspectLooks(app, page, 'conversation-menu');
  await press('Rename');
  await field('Title').fill('Mull');
  await field('Title').press('Enter');
  await expect.poll(() => page.innerText('h1')).toBe('Mull');
  await press('More');
  await press('Export');
  await shows('Saved as ~/Downloads/Mull.md');
  await press('More');
  await press('Copy all');
  await expect.poll(clipboard).toBe(home.read('Downloads/Mull.md').trim());
  await press('More');
  await press('Delete');
  await inspectLooks(app, page, 'conversation-delete');
  await press('Delete');
  await shows('What can I do for you?');
  await field('Search conversations').fill('');
  await press('Tell me of herons');
  await shows('Herons are tall.');
  expect(await page.innerText('nav')).not.toMatch('Mull');
});

test('a reader keeps their place in a long list and a long thread, while a reply streams and after Back', async () => {
  const gate = hold();
  const claude = await startClaude({
    text: ['It begins. ', gate, ...Array(60).fill('And it goes on.\n\n'), 'It ends.'],
  });
  const home = makeHome(RITUAL_OVER, claude.env);
  mkdirSync(home.places.data, { recursive: true });
  {
    using file = new DatabaseFile(home.places.database);
    const conversations = new Conversations(file.db);
    file.db.transaction(() => {
      for (let number = 0; number < 250; number++) {
        const id = `Chat ${number}`;
        conversations.create({ id, system: [], tools: [] });
        for (let at = 0; at < (number === 0 ? 100 : 1); at++)
          for (const [role, text] of [
            ['user', at === 0 ? id : `Question ${at}`],
            ['assistant', `Answer ${at}.`],
          ])
            conversations.append(id, `${id} ${at}`, {
              role,
              content: [{ type: 'text', text }],
              final: true,
              untrusted: false,
            });
      }
    })();
  }
  const app = await launch(desktop, home);
  const { page, press, shows, field, visit } = await openMain(app, home, 'conversations');
  const oldest = page.locator('nav').getByRole('button', { name: 'Chat 0', exact: true });
  const scrollUntil = async (over, step, locator) => {
    await page.locator(over).hover();
    await expect.poll(() => page.mouse.wheel(0, step).then(() => locator.count())).toBe(1);
  };
  const topOf = async (locator) => Math.round((await locator.boundingBox()).y);
  /** Scrolling is smooth, so this waits until the same place is seen in several frames. */
  const settled = async (locator) => {
    const seen = [];
    await expect
      .poll(async () => {
        await page.evaluate('new Promise(requestAnimationFrame)');
        seen.push(await topOf(locator));
        return seen.length >= 5 && new Set(seen.slice(-5)).size === 1;
      })
      .toBe(true);
    return seen.at(-1);
  };
  await scrollUntil('.conversation-rows', 3000, oldest);
  await oldest.click();
  await shows('Answer 99.');
  await field('Message').fill('Tell me a long story');
  await field('Message').press('Enter');
  await shows('It begins.');

  const old = page.getByText('Answer 20.', { exact: true });
  await scrollUntil('.scroller', -2000, old);
  await settled(old);
  await old.scrollIntoViewIfNeeded();
  const place = await settled(old);
  gate.release();
  await page.getByRole('button', { name: 'Send' }).waitFor();
  expect(await settled(old)).toBe(place);

  const last = page.locator('nav').getByRole('button', { name: 'Chat 1', exact: true });
  await last.scrollIntoViewIfNeeded();
  const inList = await settled(last);
  await visit('Settings');
  await visit('Back');
  // Lines of text end between pixels, and a view scrolls by whole ones.
  expect(Math.abs((await settled(old)) - place)).toBeLessThanOrEqual(1);
  expect(await settled(last)).toBe(inList);
  await press('Go to the latest message');
  await expect.poll(() => topOf(page.getByText('It ends.'))).toBeLessThan(700);
});

test('a message waits for an answer in another conversation, and a job shows in the thread with its result', async () => {
  const gate = hold();
  const claude = await startClaude(
    'They are grey.',
    { text: ['They ', gate, 'are large.'] },
    {
      calls: [
        call('run_command', {
          command: 'echo counting; until [ -e ~/finish ]; do sleep 0.1; done; echo twelve nests',
          background: true,
        }),
      ],
    },
    'I will tell you.',
  );
  const home = makeHome(RITUAL_OVER, claude.env);
  const app = await launch(desktop, home);
  await home.ask('Tell me of herons');
  const { page, shows, field, visit } = await openMain(app, home, 'conversations');
  await visit('New conversation');
  await shows('What can I do for you?');
  await field('Message').fill('Tell me of zeppelins');
  await field('Message').press('Enter');
  await shows('They');

  await visit('Tell me of herons');
  await shows('They are grey.');
  await field('Message').fill('Count their nests');
  await field('Message').press('Enter');
  await shows('Your message will be sent once');
  gate.release();
  await (await app.dialog()).getByRole('button', { name: 'Allow' }).click();
  await shows(/They are grey[^]*Count their nests[^]*I will tell you/);
  expect(await field('Message').inputValue()).toBe('');
  await field('Cancel job 1').waitFor();
  await inspectLooks(app, page, 'conversation-job');

  home.write('finish', '');
  await shows(/Job 1 is done[^]*twelve nests/);
  expect(await field('Cancel job 1').count()).toBe(0);
  claude.add('Twelve.');
  await field('Message').fill('How many?');
  await field('Message').press('Enter');
  await shows(/The result:[^]*twelve nests[^]*How many\?[^]*Twelve\./);
});
