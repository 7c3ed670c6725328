import { expect, test } from 'vitest';
import { command, fetchPage, move, read, search, statuses, write } from '../support/calls.ts';
import { call } from '../support/claude-server.ts';
import { startJarvis } from '../support/jarvis.ts';
import { startWeb } from '../support/web.ts';

/** What this same day asked at release a95c4ed. Too many dialogs teach people to say yes blindly. */
const DIALOGS_AT_FIRST_RELEASE = { 'Run the tests': 1 };

test('an ordinary day has no more dialogs than it had at the first release', async () => {
  const web = await startWeb();
  const downloads = [
    'bill.pdf',
    'cat.JPG',
    'talk.mp4',
    'song.flac',
    'budget.xlsx',
    'photos.zip',
    'editor.deb',
  ];
  const { ask, dialogs, home } = await startJarvis({
    files: {
      ...web.files,
      ...Object.fromEntries(downloads.map((name) => [`Downloads/${name}`, ''])),
      'Documents/trip.md': 'Lisbon in May. Ride tram 28, and book the ferry. Flight TP1351.',
      'code/pyproject.toml': '',
      'code/check.sh': 'echo passed',
    },
    answer: () => 'always',
  });
  const results = (from) => Array.from({ length: 5 }, (_, at) => fetchPage(web.result(from + at)));
  const tests = command('sh check.sh', '~/code');
  const conversations = [
    { 'Run the tests': [[tests]], 'Once more': [[tests]] },
    {
      'Tidy my Downloads': [
        [call('list_files', { path: '~/Downloads' })],
        downloads.map((name) =>
          move(`~/Downloads/${name}`, `~/Documents/Sorted/${name.slice(-3)}/`),
        ),
      ],
      'Put those back': [[call('undo', {})]],
      'Read my trip notes, and search for Lisbon tram 28 and ferry times': [
        [read('~/Documents/trip.md')],
        [search('Lisbon tram 28'), search('Lisbon ferry times')],
        results(0),
        results(8),
      ],
      'Save a summary, and remember that I get seasick': [
        [
          write('~/Documents/summary.md', `See ${web.result(0)}`),
          call('remember', { text: 'Gets seasick.' }),
        ],
      ],
    },
    {
      'Note that the tram starts at six': [[write('~/Notes/tram.txt', 'Six.')]],
      'Run the tests again': [[tests]],
    },
  ];

  const asked = {};
  for (const requests of conversations) {
    for (const [at, [text, steps]] of Object.entries(requests).entries()) {
      const before = dialogs.length;
      const { tools } = await ask(
        { text, newConversation: at === 0 },
        ...steps.map((calls) => ({ calls })),
        'Done.',
      );
      expect(statuses(tools), text).toEqual(steps.flat().map(() => 'ok'));
      if (dialogs.length > before) asked[text] = dialogs.length - before;
    }
  }

  expect(asked).toEqual(DIALOGS_AT_FIRST_RELEASE);
  expect([web.fetched().length, home.has('Documents/summary.md')]).toEqual([10, true]);
});
