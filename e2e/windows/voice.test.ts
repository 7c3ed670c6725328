import { expect, test } from 'vitest';
import { useDesktop } from '../../test/support/desktop.ts';
import { CONFIG, makeHome } from '../../test/support/home.ts';
import { serve } from '../../test/support/loopback.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { openMain } from '../support/main-window.ts';

const desktop = useDesktop();

test('a voice that fails to download changes nothing, and the speed, words and snippets need no YAML', async () => {
  const hub = await serve((_, response) => response.writeHead(404).end());
  const config = `# Mine\nmodel_source: ${hub.url}\nmodels:\n  embedded: { model: smollm2-135m }\n`;
  const home = makeHome({ ...RITUAL_OVER, [CONFIG]: config });
  const app = await launch(desktop, home);
  const { page, press, field, shows, visit } = await openMain(app, home, 'voice');
  const saves = (text) => expect.poll(() => home.read(CONFIG)).toMatch(text);

  await field('Speed').fill('1,5');
  await field('Speed').press('Enter');
  await saves('speed: 1.5');
  await press('Use Linda, American English');
  await saves('voice: en_US-ljspeech-medium');
  await press('Use Cori, British English');
  await shows("Cori, British English can't be downloaded");
  await page.getByRole('button', { name: 'In use: Linda, American English' }).waitFor();
  expect(await page.innerText('main')).not.toMatch('en_US');
  await inspectLooks(app, page, 'voice');
  await press('Use Automatic');
  await expect.poll(() => home.read(CONFIG)).not.toMatch('voice:');

  await field('Listen for “Jarvis”').waitFor();
  await field('Stop talking when I speak').uncheck();
  await saves('barge_in: false');
  await field('Speech recogniser').selectOption('Whisper base, English only');
  await saves('model: whisper-base.en');
  for (const word of ['Siobhan', 'Kdenlive']) {
    await field('New word').fill(word);
    await field('New word').press('Enter');
    await field(`Remove ${word}`).waitFor();
  }
  await press('Remove Siobhan');
  await saves(/vocabulary:\n {2}- Kdenlive\n/);
  await inspectLooks(app, page, 'voice-listening');

  await visit('Dictation');
  await press('Add a snippet');
  await field('When I say').fill('my address');
  await press('Save');
  await shows('Enter the text to type.');
  await field('Type this').fill('12 Mill Lane\nYork: <b>UK</b>');
  await page.keyboard.press('Escape');
  await press('Add a snippet');
  await press('Save');
  await field('Edit my address').click();
  await field('When I say').fill('home address');
  await press('Save');
  await saves(
    /^# Mine\n[^]*snippets:\n {4}home address: \|-\n {6}12 Mill Lane\n {6}York: <b>UK<\/b>\n$/,
  );
  await shows(/home address\s+12 Mill Lane York: <b>UK<\/b>/);
  await inspectLooks(app, page, 'dictation');
  await field('Delete home address').click();
  await press('Delete');
  await shows('No snippets yet');
  await expect
    .poll(() => page.evaluate('document.activeElement.textContent'))
    .toBe('Add a snippet');

  await visit('Advanced');
  await field('Steps for one request').fill('40');
  await field('Steps for one request').press('Enter');
  await saves('steps: 40');
  await inspectLooks(app, page, 'advanced');
});
