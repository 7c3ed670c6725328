import { appendFileSync, linkSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { IndexDb } from '../../src/services/memory/index-db.ts';
import { NoteWatch } from '../../src/services/memory/note-watch.ts';
import { signsOf, SignTable } from '../../src/services/memory/vectors.ts';
import { makeHome } from '../support/home.ts';

describe('the watch on the notes', () => {
  function watched() {
    const home = makeHome({
      'mine/MEMORY.md': 'a',
      'mine/memory/day.md': 'a',
      'mine/memory/old/day.md': 'a',
      'away/linked.md': 'a',
      'away/hard.md': 'a',
      'away/folder/day.md': 'a',
    });
    for (const name of ['linked.md', 'folder', 'not-yet.md'])
      symlinkSync(home.path(`away/${name}`), home.path(`mine/memory/${name}`));
    linkSync(home.path('away/hard.md'), home.path('mine/memory/hard.md'));
    const watch = new NoteWatch(home.path('mine'));
    onTestFinished(() => watch.forget());
    const look = async () => {
      let seen;
      await watch.ifChanged(async (files) => (seen = files));
      return seen;
    };
    return { home, watch, look };
  }
  const append = (name) => (home) => appendFileSync(home.path(name), 'b');

  test.each([
    ['an edit of MEMORY.md', append('mine/MEMORY.md')],
    ['an edit in place', append('mine/memory/day.md')],
    ['an edit in a folder below', append('mine/memory/old/day.md')],
    ["an edit of a link's target", append('away/linked.md')],
    ["a link's target that appears", append('away/not-yet.md')],
    ['an edit by another name of the file', append('away/hard.md')],
    ['an edit in a linked folder', append('away/folder/day.md')],
    ['a new folder', (home) => home.write('mine/memory/new/day.md', 'a')],
    ['a removal', (home) => rmSync(home.path('mine/memory/old/day.md'))],
    ['the loss of the workspace', (home) => renameSync(home.path('mine'), home.path('gone'))],
  ])('sees %s at once, and looks at nothing until then', async (_, change) => {
    const { home, look } = watched();
    const before = await look();
    expect(before.size).toBe(6);
    expect(await look()).toBeUndefined();

    change(home);

    expect((await look()) ?? before).not.toEqual(before);
    expect(await look()).toBeUndefined();
  });

  test('looks again after a change during the look, and after a look that failed', async () => {
    const { home, watch, look } = watched();
    await watch.ifChanged(async () => append('mine/memory/day.md')(home));
    await expect(watch.ifChanged(() => Promise.reject(new Error('full')))).rejects.toThrow('full');
    expect(await look()).toBeDefined();
  });
});

test('the scan of signs picks the best products, for vectors of any length', () => {
  const cases = fc.integer({ min: 1, max: 100 }).chain((length) => {
    const vector = fc.int8Array({ minLength: length, maxLength: length });
    return fc.tuple(vector, fc.array(vector, { maxLength: 40, size: 'max' }));
  });
  const property = fc.property(cases, ([query, vectors]) => {
    const table = new SignTable();
    vectors.forEach((vector, id) => table.add([id], signsOf(vector)));
    const products = vectors.map((vector) =>
      query.reduce((sum, value, at) => sum + (vector[at] > 0 ? value : 0), 0),
    );
    expect(table.nearest(query, 5).map((id) => products[id])).toEqual(
      products.toSorted((a, b) => b - a).slice(0, 5),
    );
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

describe('the index', () => {
  const [near, far] = [Int8Array.of(9, 9, -9), Int8Array.of(-9, -9, 9)];
  const entry = (text) => ({ source: 'user', text: String(text), untrusted: false });

  test('finds each entry once, though it got its vector while the signs were being read', () => {
    using index = new IndexDb(':memory:');
    const all = Array.from({ length: 12_000 }, (_, at) => entry(at));
    index.add('/said', '1', all);
    const [newest, ...rest] = index.unembedded(all.length);
    const oldest = rest.pop();
    index.setVectors(rest.map((one) => ({ ...one, vector: far })));

    expect(index.loadSigns()).toBe(true);
    index.setVectors([oldest, newest].map((one) => ({ ...one, vector: near })));

    const found = index.byMeaning(near);
    expect(found.slice(0, 2).sort()).toEqual([oldest.id, newest.id]);
    expect(found).toEqual([...new Set(found)]);
  });

  test("that is built again doesn't give one entry the vector of another", () => {
    using index = new IndexDb(makeHome().path('index'));
    index.add('/said', '1', [entry('before')]);
    const [before] = index.unembedded(1);
    index.reset();
    index.add('/said', '1', [entry('after')]);

    index.setVectors([{ ...before, vector: near }]);

    expect(index.unembedded(1)).toEqual([{ id: before.id, text: 'after' }]);
  });
});
