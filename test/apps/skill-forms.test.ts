import { expect, test } from 'vitest';
import { SkillForms } from '../../src/skills/forms/skill-forms.ts';
import { CONFIG } from '../support/home.ts';
import { skills } from '../support/skills.ts';
import { serveWeather, startWeb } from '../support/web.ts';
import { startWindowApi } from '../support/window-api.ts';

async function start(options) {
  const jarvis = await startWindowApi(options);
  const set = (id, field, value) => jarvis.windowApi('setSkillField', { id, field, value });
  return { ...jarvis, set, tried: (id) => jarvis.windowApi('testSkill', { id }) };
}

test('every built-in skill says what it does, and each of its fields is a setting that exists', async () => {
  const { windowApi, set } = await start();
  const { builtIn } = await windowApi('skills');
  expect(builtIn.filter(({ description }) => description === '')).toEqual([]);
  const samples = { text: await serveWeather(), number: '1', folder: '~/', folders: ['~/'] };
  // The weather server is set before the town, so that the town's check goes there.
  await set('weather', 'weather.url', samples.text);
  for (const { id, fields } of builtIn)
    for (const { id: field, kind, options } of fields.filter((one) => one.kind !== 'secret'))
      await set(
        id,
        field,
        field === 'weather.place' ? 'Oban' : (options?.at(-1).value ?? samples[kind]),
      );
  await expect(set('weather', 'permissions', 'strict')).rejects.toThrow('no such setting');
});

test('the test of the home town shows the place and its weather, and an unknown town leaves the working one', async () => {
  const { set, tried } = await start({
    files: { [CONFIG]: `weather: { url: "${await serveWeather()}" }` },
  });
  await expect(tried('weather')).rejects.toThrow('Enter your home town first.');
  await set('weather', 'weather.place', ' Oban ');
  await expect(set('weather', 'weather.place', 'Xyzzy')).rejects.toThrow('no such place');
  expect(await tried('weather')).toMatch(/^In Oban, Scotland it's 4 degrees/);
});

test('the test of web search runs a search, unless Local only is on', async () => {
  const web = await startWeb();
  const { windowApi, set, tried } = await start({ files: web.files });
  await expect(set('web', 'web.searxng', 'nowhere')).rejects.toThrow('Enter an address');
  expect(await tried('web')).toBe(`SearXNG works. Its first result is ${web.result(0)}`);
  await windowApi('setSetting', { path: ['residency_floor'], value: 'machine' });
  await expect(tried('web')).rejects.toThrow('Local only is on');
  expect(web.searched()).toEqual(['lighthouse']);
});

test('a folder is suggested, must exist when it is added, and may be missing later', async () => {
  const { windowApi, set, tried, parts } = await start({
    files: { 'Code/a': '', [CONFIG]: 'projects: [~/Unplugged]' },
  });
  expect(await windowApi('completeFolder', { typed: 'co' })).toEqual(['~/Code']);
  await expect(set('projects', 'projects', ['~/Cod'])).rejects.toThrow('no folder at ~/Cod');
  await set('projects', 'projects', ['~/Unplugged', '~/Code']);
  expect(parts().settings.current.projects).toEqual(['~/Unplugged', '~/Code']);
  await set('music', 'music.folder', '~/Code');
  await expect(tried('music')).rejects.toThrow('~/Code');
});

test("the user's own tool gets a field for its key, which is never sent back, and a broken one is named", async () => {
  const { windowApi, set, parts } = await start({
    files: {
      '.config/jarvis/tools/lights.yaml':
        'name: lights\ndescription: Lights.\ncommand: "true"\nkeys: [HUE_TOKEN, DISPLAY]',
      '.config/jarvis/tools/broken.yaml': 'name: broken',
    },
  });
  await set('tools/lights', 'HUE_TOKEN', 'plum-tree-77');
  const view = await windowApi('skills');
  expect(view).toMatchObject({
    ownTools: [{ fields: [{ id: 'HUE_TOKEN', kind: 'secret', place: 'file' }] }],
    problems: [expect.stringContaining('broken.yaml')],
  });
  expect([JSON.stringify(view).includes('plum'), parts().env.HUE_TOKEN]).toEqual([
    false,
    'plum-tree-77',
  ]);
});

test('a declaration with only ticks and keys gets a form, and no test can run a tool that changes something', async () => {
  const { settings, keys, places, toolbox } = (await start()).parts();
  const run = ({ use }) => use('write_file', { path: 'a.md', content: 'A' });
  const forms = new SkillForms({
    home: places.home,
    settings,
    keys,
    registered: toolbox.registered,
    userTools: () => Promise.resolve([]),
    skills: [
      {
        skill: 'tides',
        settingsPage: [{ path: 'cues', label: 'Bell', kind: 'tick' }],
        keys: ['TIDE_KEY'],
      },
      { ...skills.find(({ skill }) => skill === 'files'), test: { description: 'Writes.', run } },
    ],
  });
  expect((await forms.views()).builtIn[0]).toMatchObject({
    title: 'Tides',
    fields: [
      { kind: 'switch', value: true },
      { kind: 'secret', label: 'TIDE_KEY' },
    ],
  });
  await expect(forms.test('files', new AbortController().signal)).rejects.toThrow('only reads');
});
