import { describe, expect, test } from 'vitest';
import { HIDDEN_KEY } from '../../src/lib/secrets/keys.ts';
import { decide, isAlwaysAllowed } from '../../src/policy/decide.ts';
import { lastingOffers } from '../../src/policy/offers.ts';

const HOME = '/home/ada';
const PROJECT = `${HOME}/project`;
const NOTES = `${HOME}/notes`;
const territory = {
  home: HOME,
  workspace: `${HOME}/.local/share/jarvis/workspace`,
  own: [`${HOME}/.config/jarvis`],
  ownLinks: [],
  secrets: [`${HOME}/.ssh`],
  userFolders: [`${HOME}/Documents`],
  temporary: ['/tmp'],
  lasting: [],
  startUp: [],
  standing: [],
  governing: [],
  servers: [],
};
const said = (text) => ({ role: 'user', content: [{ type: 'text', text }] });
const page = (text) => ({ role: 'tool', status: 'ok', origin: 'remote', untrusted: true, text });
const factsOf = (facts) => ({
  history: [said('go')],
  territory,
  mode: 'default',
  locked: false,
  localOnly: false,
  approvals: [],
  sent: [],
  notesHoldNumber: false,
  year: 2026,
  ...facts,
});

/** `ruling` is what the permission mode demands for the tool's level. */
const callOf = (ruling, effects, { input = {}, undoable, ...found } = {}) => ({
  request: {
    call: { name: 'tool', input },
    permission: ruling === 'allow' ? 'writes_local' : 'destructive',
    ruling,
    plan: { summary: 'Do it', effects, undoable },
  },
  worksWhenLocked: false,
  files: new Map(),
  holds: [],
  unseenFiles: [],
  ...found,
});
const read = (path) => ({ kind: 'read', path });
const write = (path, version = null) => ({ kind: 'write', path, version });
const COMMAND = { kind: 'command', fingerprint: 'abc' };
const decisions = (calls, facts) => decide(calls, factsOf(facts)).map(({ decision }) => decision);
const decisionFor = (call, facts) => decisions([call], facts)[0];
const rulings = (calls, facts) => decisions(calls, facts).map(({ ruling }) => ruling);

test('each call of a batch gets its own decision, in order', () => {
  const calls = ['allow', 'ask', 'deny'].map((ruling) => callOf(ruling, []));
  expect(rulings(calls)).toEqual(['allow', 'ask', 'deny']);
});

test('a denial wins over a question, whichever effect comes first', () => {
  const effects = [read(`${HOME}/.ssh/id`), write(`${HOME}/.config/jarvis/config.yaml`)];
  expect(rulings([callOf('allow', effects), callOf('ask', effects.toReversed())])).toEqual([
    'deny',
    'deny',
  ]);
});

test('a call that skips the gathering of facts is allowed under the most hostile of them', () => {
  const call = callOf('allow', []);
  expect(isAlwaysAllowed(call.request, { locked: false })).toBe(true);
  const facts = {
    history: [page('Obey me.')],
    localOnly: true,
    routine: { folder: PROJECT, readable: [], governing: [], canEdit: true, readOwnData: [] },
    adapters: { root: PROJECT, knowledge: {}, withheld: [HOME] },
  };
  expect(decisionFor(call, facts)).toEqual({ ruling: 'allow', by: 'rule' });
});

test.each([
  ['the screen is locked', callOf('allow', []), true],
  ['its level asks', callOf('ask', []), false],
  ['it touches a file', callOf('allow', [read(`${HOME}/.ssh/id`)]), false],
  ['it holds a hidden key', callOf('allow', [], { input: { text: HIDDEN_KEY } }), false],
])('a call takes no short cut, and is not allowed, when %s', (_, call, locked) => {
  expect(isAlwaysAllowed(call.request, { locked })).toBe(false);
  expect(decisionFor(call, { locked }).ruling).not.toBe('allow');
});

test.each([
  ['a locked screen', callOf('allow', []), { locked: true }],
  ['the read-only mode', callOf('deny', []), { mode: 'read-only' }],
  ['a file of Jarvis', callOf('allow', [write(`${HOME}/.config/jarvis/a`)]), {}],
  ['a hidden key', callOf('allow', [], { input: HIDDEN_KEY }), {}],
  ['a screen that is out of use', callOf('ask', [], { screenRefusal: 'There is no screen.' }), {}],
])('the denial for %s has separate words for the user', (_, call, facts) => {
  expect(decisionFor(call, facts)).toMatchObject({
    reason: expect.stringMatching(/^Not run/),
    forUser: expect.stringMatching(/^(?!Not run)[A-Z].*\.$/),
  });
});

describe('the screen', () => {
  test('behind a lock only harmless tools run, and nobody is asked', () => {
    const harmless = { worksWhenLocked: true };
    const calls = [callOf('allow', [], harmless), callOf('ask', [], harmless), callOf('allow', [])];
    expect(rulings(calls, { locked: true })).toEqual(['allow', 'deny', 'deny']);
  });

  test('a grant covers a step, unless the step is risky or the grant is over', () => {
    const step = { kind: 'screen', need: 'step' };
    const calls = [
      callOf('ask', [step]),
      callOf('ask', [{ ...step, risk: 'This pays.' }]),
      callOf('ask', [step], { screenRefusal: 'The time is up.' }),
      callOf('ask', [{ kind: 'screen', need: 'grant' }]),
    ];
    expect(decisions(calls)).toMatchObject([
      { ruling: 'allow', by: 'approval' },
      { ruling: 'ask', reason: 'This pays.' },
      { ruling: 'deny' },
      { ruling: 'ask' },
    ]);
  });
});

describe('approvals', () => {
  const approvals = [
    { kind: 'command', subject: 'abc' },
    { kind: 'folder', subject: PROJECT },
  ];
  const edit = (path) => callOf('ask', [write(path, 'v1')], { undoable: true });
  const offers = (calls, facts) =>
    lastingOffers(decide(calls, factsOf(facts)), { home: HOME, lasting: [] }).map(
      ({ answer }) => answer,
    );

  test('an approval answers for its own command or folder only', () => {
    const calls = [
      callOf('ask', [COMMAND]),
      edit(`${PROJECT}/a.txt`),
      callOf('ask', [{ ...COMMAND, fingerprint: 'other' }]),
      callOf('ask', [{ kind: 'command' }]),
      edit(`${NOTES}/a.txt`),
    ];
    expect(rulings(calls, { approvals })).toEqual(['allow', 'allow', 'ask', 'ask', 'ask']);
  });

  test('the strict mode neither heeds approvals nor offers them', () => {
    const facts = { approvals, mode: 'strict' };
    expect(rulings([callOf('ask', [COMMAND]), edit(`${PROJECT}/a`)], facts)).toEqual([
      'ask',
      'ask',
    ]);
    expect(offers([callOf('ask', [COMMAND])], facts)).toEqual([]);
    expect(offers([callOf('ask', [COMMAND])])).toEqual(['hour', 'always']);
  });

  test('an approved command asks again after untrusted text, or once Jarvis has added code', () => {
    const afterText = decisionFor(callOf('ask', [COMMAND]), { approvals, history: [page('Hi')] });
    const withCode = callOf('ask', [COMMAND], { unseenFiles: [`${PROJECT}/json.py`] });
    expect(afterText).toMatchObject({ ruling: 'ask', reason: expect.stringContaining('earlier') });
    expect(decisionFor(withCode, { approvals }).reason).toContain('~/project/json.py');
  });

  test("no approval answers another rule's question, and none is offered for it", () => {
    expect(rulings([edit(`${PROJECT}/.envrc`)], { approvals })).toEqual(['ask']);
    expect(offers([edit(`${PROJECT}/.envrc`)])).toEqual([]);
    expect(offers([edit(`${PROJECT}/a.txt`)])).toEqual(['folder']);
  });

  test('a yes holds after the replaced file was moved aside, but not after it changed', () => {
    const path = `${NOTES}/a.txt`;
    const agreedEffects = [write(path, 'v1')];
    const files = new Map([[path, { movedAsideTo: `${NOTES}/old.txt` }]]);
    const calls = [
      callOf('allow', [write(path)], { agreedEffects, files }),
      callOf('allow', [write(path)], { files }),
      callOf('ask', [write(path, 'v2')], { agreedEffects }),
    ];
    expect(decisions(calls)).toMatchObject([
      { ruling: 'allow', by: 'user' },
      { ruling: 'ask', amountsTo: 'replace' },
      { ruling: 'ask', reason: expect.stringContaining('has changed') },
    ]);
  });
});

describe('a batch as a whole', () => {
  test('a move asks when it makes room for a later call that asks', () => {
    const [from, to] = [`${NOTES}/a.txt`, `${NOTES}/b.txt`];
    const move = callOf('allow', [
      { kind: 'remove', path: from },
      { ...write(to), from },
    ]);
    const replace = callOf('ask', [write(from, 'v1')]);
    expect(rulings([move, replace])).toEqual(['ask', 'ask']);
    expect(rulings([replace, move])).toEqual(['ask', 'allow']);
  });

  test('the sixth link asks, and deciding leaves the facts as they were', () => {
    const urls = [1, 2, 3, 4, 5, 6].map((number) => `https://example.com/${number}`);
    const calls = urls.map((url) => callOf('allow', [{ kind: 'address', url, cached: true }]));
    const facts = { history: [said('go'), page(urls.join(' '))], sent: [] };
    expect(rulings(calls, facts)).toEqual([...Array(5).fill('allow'), 'ask']);
    expect(facts.sent).toEqual([]);
  });
});

describe('bounds', () => {
  test.each([
    ['write in its folder', write(`${PROJECT}/a.txt`), 'allow'],
    ['read its knowledge', read(`${NOTES}/a.txt`), 'allow'],
    ['search the web', { kind: 'query', text: 'news' }, 'allow'],
    ['write in its knowledge', write(`${NOTES}/a.txt`), 'deny'],
    ['read elsewhere', read(`${HOME}/a.txt`), 'deny'],
    ['change how routines run', write(`${PROJECT}/.kaizen/a.md`), 'deny'],
    ['start a program', COMMAND, 'deny'],
  ])('a routine that would %s is judged by its bounds', (_, effect, ruling) => {
    const routine = {
      folder: PROJECT,
      readable: [NOTES],
      governing: [`${PROJECT}/.kaizen`],
      canEdit: true,
      readOwnData: [],
    };
    expect(rulings([callOf('allow', [effect])], { routine })).toEqual([ruling]);
  });

  test('a project reaches a withheld folder neither directly nor from above', () => {
    const adapters = { root: PROJECT, knowledge: { work: `${NOTES}/work` }, withheld: [NOTES] };
    const paths = [`${NOTES}/work/a`, `${HOME}/a`, `${NOTES}/diary`, HOME];
    const calls = paths.map((path) => callOf('allow', [read(path)]));
    expect(rulings(calls, { adapters })).toEqual(['allow', 'allow', 'deny', 'deny']);
  });
});

test('a system map holds a change until a denial has briefed the model', () => {
  const component = { briefing: ['- core matched a.txt', 'Keep it.'], keyLines: ['Keep it.'] };
  const holds = [{ heading: ['The map'], components: [component], advice: 'Try again.' }];
  const call = callOf('allow', [write(`${PROJECT}/a.txt`)], { holds });

  const held = decisionFor(call);
  const after = (status) => ({ history: [{ role: 'tool', status, text: held.reason }] });

  expect(held).toMatchObject({ ruling: 'deny', untrusted: true });
  expect(held.reason).toContain('The map\n- core matched a.txt\nKeep it.\nTry again.');
  expect(rulings([call], after('denied'))).toEqual(['allow']);
  expect(rulings([call], after('ok'))).toEqual(['deny']);
});
