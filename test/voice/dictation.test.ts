import { abortable } from 'agent-harness';
import { expect, test } from 'vitest';
import { CannotType } from '../../src/platform/input/keyboard.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { Dictation } from '../../src/voice/dictation/dictation.ts';
import { DictationHistory } from '../../src/voice/dictation/history.ts';

/** A field with the cursor at the end of its `text`, and perhaps more `after` that. */
function fieldWith(text = '', traits = {}) {
  const field = {
    key: Math.random().toString(),
    kind: 'text',
    takesLines: true,
    text,
    isFocused: true,
    hasFocus: async () => field.isFocused,
    textBeforeCursor: async (length) =>
      field.kind === 'text' ? field.text.slice(-length) : undefined,
    textAfterCursor: async (length) => field.after?.slice(0, length) ?? '',
    async replaceBeforeCursor(old, added, check) {
      await check();
      if (field.fault) throw field.fault;
      if (old !== '' && (field.kind === 'terminal' || !field.text.endsWith(old))) return false;
      field.text = field.text.slice(0, field.text.length - old.length) + added;
      return true;
    },
    ...traits,
  };
  return field;
}

function dictationInto(field, dictationSettings = {}) {
  const settings = { current: settingsSchema([]).parse({ dictation: dictationSettings }) };
  const facts = new Map();
  const history = new DictationHistory(
    { get: (name) => facts.get(name), set: facts.set.bind(facts), clear: facts.delete.bind(facts) },
    settings,
  );
  const world = { field, settings, facts, events: [], ends: 0, polished: [], clipboard: 'own' };
  world.rewrite = async ({ text }) => (world.polished.push(text), text.toUpperCase());
  const dictation = new Dictation({
    desktop: {
      textFields: { focused: async () => world.field },
      clipboard: { write: async (text) => void (world.clipboard = text) },
      lock: { isLocked: async () => world.isLocked ?? false },
    },
    settings,
    history,
    rewriter: { rewrite: (request) => world.rewrite(request) },
    isOn: () => false,
    sinceKeyMs: () => (world.isKeyHeld ? 0 : Infinity),
    isAsking: () => false,
    end: () => world.ends++,
    emit: (event) => world.events.push(event),
  });
  const finished = () => world.events.filter(({ type }) => type === 'dictations').length;
  /** One dictation, from its key to its end. A function among the utterances is something that the user does. */
  world.say = async (...steps) => {
    const before = finished();
    dictation.start();
    for (const step of steps) {
      if (typeof step === 'function') step();
      else {
        dictation.onSpeech();
        dictation.type(step);
      }
      await new Promise(setImmediate);
    }
    dictation.finish();
    await expect.poll(finished).toBe(before + 1);
  };
  world.kept = () => dictation.recent.map(({ text }) => text);
  return Object.assign(world, { dictation });
}

test('text follows what stands before the cursor, and a pause in a sentence leaves no full stop', async () => {
  const { field, say, kept } = dictationInto(fieldWith('She said that'));
  await say('We should go to the.', 'Station at once.');
  expect(field.text).toBe('She said that we should go to the station at once.');
  expect(kept()).toEqual(['we should go to the station at once.']);
});

test.each([
  ['We saw the |house.', ['Big yellow.'], 'We saw the big yellow house.'],
  ['We saw the| house.', ['Very.', 'Big.'], 'We saw the very big house.'],
  ['We saw the |. It was big.', ['House.'], 'We saw the house. It was big.'],
  ['Is it |?', ['Ready?'], 'Is it ready?'],
  ['One. |Three.', ['It is two.', 'Not four.'], 'One. It is two. Not four. Three.'],
  ['We saw |it.', ['All of.', 'Scratch that.'], 'We saw it.'],
  ['We left |then we ate.', ['Early, full stop.'], 'We left early. then we ate.'],
  ['It is |known.', ['Well hyphen.'], 'It is well-known.'],
  ['|\nmilk', ['We need these.'], 'We need these.\nmilk'],
])('in %j, %j fits the text behind the cursor', async (marked, said, whole) => {
  const [before, after] = marked.split('|');
  const { field, say } = dictationInto(fieldWith(before, { after }));
  await say(...said);
  expect(field.text + after).toBe(whole);
});

test('a second try at a password has no space in front', async () => {
  const { field, say } = dictationInto(fieldWith('', { kind: 'password', takesLines: false }));
  await say('Wrong horse.');
  field.text = '';
  await say('Correct horse.');
  expect(field.text).toBe('Correct horse');
});

test('"scratch that" works after another press of the key, but not once the user has typed or moved on', async () => {
  const world = dictationInto(fieldWith());
  const { field, say } = world;
  await say('One is fine.', 'Two is wrong.');
  await say('Scratch that.');
  expect(field.text).toBe('One is fine.');

  field.text += ' Mine.';
  await say('Scratch that.');
  expect(field.text).toBe('One is fine. Mine.');
  expect(world.events.at(-2).text).toContain('nothing that I can take back');

  await say('Three is here.');
  world.field = fieldWith('Three is here.');
  await say('Scratch that.');
  expect([field.text, world.field.text]).toEqual([
    'One is fine. Mine. Three is here.',
    'Three is here.',
  ]);
});

test('when the focus moves, dictation ends, and all later words are kept and offered', async () => {
  const world = dictationInto(fieldWith());
  const { field, say, kept, events } = world;
  const other = fieldWith();
  const moves = () => Object.assign(world, { field: other }) && (field.isFocused = false);
  await say('First words.', moves, 'Second words.', 'Third words.');
  expect([field.text, other.text, world.ends > 0]).toEqual(['First words.', '', true]);
  expect(kept()).toEqual(['Second words. Third words.', 'First words.']);

  const { id } = events.findLast(({ type }) => type === 'dictation_kept');
  await world.dictation.reuse({ id, how: 'type' });
  expect([other.text, world.clipboard]).toEqual(['Second words. Third words.', 'own']);
});

test('a terminal gets no line break and no closing full stop, and nothing there is erased', async () => {
  const { field, say, events } = dictationInto(
    fieldWith('', { kind: 'terminal', takesLines: false }),
  );
  await say('Make clean. New line. Make all.', 'Scratch that.');
  expect(field.text).toBe('Make clean. Make all');
  expect(events[0].text).toContain("didn't take it back");
});

test.each(['password', 'terminal', 'unseen'])(
  'what is typed into a %s field is neither kept nor polished',
  async (kind) => {
    const { field, say, kept, polished } = dictationInto(fieldWith('', { kind }), { polish: true });
    await say('Correct horse battery staple.');
    expect([field.text.startsWith('Correct horse'), kept(), polished]).toEqual([true, [], []]);
  },
);

test("a password that couldn't be typed isn't kept or shown either", async () => {
  const { say, kept, events } = dictationInto(
    fieldWith('', { kind: 'password', isFocused: false }),
  );
  await say('Correct horse.');
  expect([kept(), JSON.stringify(events).includes('horse')]).toEqual([[], false]);
});

test('turning the history off erases it, and then only untyped text is held, in memory', async () => {
  const { field, say, kept, facts, settings } = dictationInto(fieldWith());
  await say('Stored words.');
  settings.current.dictation.history = false;
  await say('Typed words.', () => (field.isFocused = false), 'Untyped words.');
  expect([kept(), facts.size]).toEqual([['Untyped words.'], 0]);
});

test('a lock stops the typing, and the words are kept without being shown', async () => {
  const world = dictationInto(fieldWith());
  await world.say(() => (world.isLocked = true), 'Late words.');
  expect([world.field.text, world.kept()]).toEqual(['', ['Late words.']]);
  expect(world.events.map(({ type }) => type)).toEqual(['dictations']);
});

test('nothing is typed while the hotkey is held', async () => {
  const world = dictationInto(fieldWith());
  const letsGo = () => {
    expect(world.field.text).toBe('');
    world.isKeyHeld = false;
  };
  await world.say(() => (world.isKeyHeld = true), 'Held words.', letsGo);
  expect(world.field.text).toBe('Held words.');
});

test('where nothing can type, the clipboard collects the whole dictation', async () => {
  const world = dictationInto(fieldWith('', { fault: new CannotType() }));
  await world.say('First words.', 'Second words.');
  expect([world.clipboard, world.ends]).toEqual(['First words. Second words.', 0]);
});

test('the polish is off by default, and replaces only the words of the dictation that has just ended', async () => {
  const { field, say, settings, polished } = dictationInto(fieldWith('Mine.'));
  await say('First words.');
  settings.current.dictation.polish = true;
  await say('Second words.');
  expect([field.text, polished]).toEqual(['Mine. First words. SECOND WORDS.', [' Second words.']]);
});

test.each([
  ['the same window', 'one', 'Second.'],
  ['another window', 'two', ''],
])(
  'after a line break, dictation follows the focus to a field of %s only if it is a new paragraph',
  async (_, window, text) => {
    const first = fieldWith('', { window: 'one' });
    const next = fieldWith('', { window });
    const world = dictationInto(first);
    const write = first.replaceBeforeCursor;
    first.replaceBeforeCursor = (...change) =>
      write(...change).finally(() => ([world.field, first.isFocused] = [next, false]));
    await world.say('First, full stop, new paragraph.', 'Second.');
    expect(next.text).toBe(text);
  },
);

test("a new dictation doesn't wait for the polish of the last", async () => {
  const world = dictationInto(fieldWith(), { polish: true });
  world.rewrite = ({ signal }) => abortable(new Promise(() => undefined), signal);
  const { dictation, field } = world;
  for (const words of ['First words.', 'Second words.']) {
    dictation.start();
    dictation.type(words);
    await expect.poll(() => field.text).toContain(words);
    dictation.finish();
    await new Promise(setImmediate);
  }
  expect(field.text).toBe('First words. Second words.');
});
