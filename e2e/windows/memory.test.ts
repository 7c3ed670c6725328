import { expect, test } from 'vitest';
import { call, startClaude } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { CONFIG, makeHome, WORKSPACE } from '../../test/support/home.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { openMain } from '../support/main-window.ts';

const desktop = useDesktop();
const MEMORY = `${WORKSPACE}/MEMORY.md`;

test('facts are added, found, corrected and forgotten, and an edit of the file merges with what Jarvis saved', async () => {
  const claude = await startClaude();
  const home = makeHome(RITUAL_OVER, claude.env);
  const app = await launch(desktop, home);
  const { page, press, field, shows } = await openMain(app, home, 'memory');
  await shows('Nothing remembered yet');
  await inspectLooks(app, page, 'memory-empty');

  home.write(`${WORKSPACE}/USER.md`, '- **Name:** Sam\n- **Likes to be called:**\n');
  home.write(MEMORY, '- Lives in Leeds.\n- Is allergic to peanuts.\n');
  home.write(
    `${WORKSPACE}/memory/2024-05-06.md`,
    '- The <b>dentist</b> opens at eight. (source: a conversation with untrusted text)\n',
  );
  claude.add('That is good to know.');
  await home.ask('You should know that I am allergic to peanuts, in case we cook.');
  await field('Something to remember').fill('Likes rye.');
  await page.keyboard.press('Enter');
  await shows(
    /About you\s+Name\s+Sam[^]*Likes rye[^]*6 May 2024\s+The <b>dentist[^]*From a conversation about/,
  );

  await press('Correct “Lives in Leeds.”');
  await field('Corrected fact').fill('Lives in Cardiff.');
  await page.keyboard.press('Escape');
  await shows('Edit not saved');
  await page.keyboard.press('Enter');
  expect(await field('Corrected fact').inputValue()).toBe('Lives in Cardiff.');
  await inspectLooks(app, page, 'memory-full');
  await field('Corrected fact').press('Enter');
  await expect
    .poll(() => page.evaluate('document.activeElement.ariaLabel'))
    .toBe('Correct “Lives in Cardiff.”');

  await field('Search memory').fill('eanu');
  await expect.poll(() => page.innerText('main')).not.toMatch('Cardiff');
  await press('Forget “Is allergic to peanuts.”');
  await shows(/Conversation, today\s+You: You should know/);
  await inspectLooks(app, page, 'memory-forget');
  const draft = JSON.stringify({ was: home.read(MEMORY), text: `${home.read(MEMORY)}- Rows.` });
  await page.evaluate(`localStorage.setItem('MEMORY.md', ${JSON.stringify(draft)})`);
  await press('Forget for good');
  await shows(/Forgotten\.[^]*No facts found/);
  await expect.poll(() => page.innerText('body')).not.toMatch('You should know');
  expect(home.read(MEMORY)).toBe('- Lives in Cardiff.\n- Likes rye.\n');
  expect(await page.evaluate(`localStorage.getItem('MEMORY.md')`)).toMatch(/^(?!.*peanuts).*Rows/);

  // An earlier version left this draft.
  await page.evaluate(
    `localStorage.setItem('PERSONA.md', JSON.stringify({ text: 'Be brisk.', was: '' }))`,
  );
  await press('Files');
  await field('File').selectOption('Personality');
  expect(await field('Personality').inputValue()).toBe('Be brisk.');
  await field('File').selectOption('Things to remember');
  const editor = field('Things to remember');
  await expect.poll(() => editor.inputValue()).toMatch('Cardiff');
  await editor.fill(`${home.read(MEMORY)}- Plays chess.`);
  claude.add({ calls: [call('remember', { text: 'Owns a kayak.' })] }, 'Noted.');
  await home.ask('Guess what, a kayak came today and it is mine.');
  await editor.press('Control+s');
  await shows('Saved, together with what had changed');
  const merged = '- Lives in Cardiff.\n- Likes rye.\n- Plays chess.\n- Owns a kayak.\n';
  expect([home.read(MEMORY), await editor.inputValue()]).toEqual([merged, merged]);
  await inspectLooks(app, page, 'memory-files');

  home.write(CONFIG, '# Mine\n');
  await home.jarvis('open', 'advanced');
  const settings = field('config.yaml');
  await expect.poll(() => settings.inputValue()).toBe('# Mine\n');
  await settings.fill('# Mine\ncues: true\n');
  home.write(CONFIG, '# Mine\ncues: false\n');
  await settings.press('Control+s');
  await shows('Not saved. The settings changed while you were editing');
  expect(await settings.inputValue()).toBe('# Mine\ncues: true\ncues: false\n');
  await settings.fill('# Mine\ncues: true\n');
  await settings.press('Control+s');
  await expect.poll(() => home.read(CONFIG)).toBe('# Mine\ncues: true\n');
});
