import { expect, test } from 'vitest';
import { mergeEdit } from '../../src/services/memory/merge-edit.ts';

const text = (lines) => lines.replaceAll(' ', '\n') + '\n';

test.each([
  ['both add a line at the end', 'a', 'a mine', 'a theirs', 'a mine theirs'],
  ['the user rewords the last line while one is added', 'a b', 'a B', 'a b c', 'a B c'],
  ['the user deletes the last line while one is added', 'a b', 'a', 'a b c', 'a c'],
  ['both reword the same line', 'a b c', 'a mine c', 'a theirs c', 'a mine theirs c'],
  ['a line is forgotten beside the edit', 'a b', 'a b mine', 'a', 'a mine'],
  ['a line is forgotten between two edits', 'a b c', 'A b C', 'a c', 'A C'],
  ['the user moves a line that is forgotten', 'a b c d', 'b c d a', 'b c d', 'b c d'],
  ['both make the same change', 'a', 'a b', 'a b', 'a b'],
])(
  'when %s, every new line is kept and no removed one returns',
  (_, was, edited, current, merged) => {
    expect(mergeEdit({ was: text(was), edited: text(edited), current: text(current) }).text).toBe(
      text(merged),
    );
  },
);

test('text with no last line break is not run into the line that was added', () => {
  expect(mergeEdit({ was: '', edited: '- Mine', current: '- Theirs\n' })).toEqual({
    text: '- Mine\n- Theirs\n',
    contested: [],
  });
});

test("the user's rewording of a forgotten fact is kept, and is pointed out", () => {
  expect(
    mergeEdit({
      was: '- Likes rye.\n- Has asthma.\n',
      edited: '- Has mild asthma.\n- Likes rye.\n- Plays chess.\n',
      current: '- Likes rye.\n',
    }),
  ).toEqual({
    text: '- Has mild asthma.\n- Likes rye.\n- Plays chess.\n',
    contested: ['- Has mild asthma.'],
  });
});

test('an indented setting stays under its own key', () => {
  const was = 'weather:\n  units: metric\n';
  expect(
    mergeEdit({ was, edited: `${was}cues: false\n`, current: `${was}  place: Oslo\n` }).text,
  ).toBe(`${was}  place: Oslo\ncues: false\n`);
});
