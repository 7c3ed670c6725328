import { expect, test } from 'vitest';
import { cropped } from '../../src/computer-use/bitmap.ts';
import { kwinFinder } from '../../src/computer-use/kwin-finder.ts';

const box = (x, y, width, height) => ({ x, y, width, height });
const editor = {
  id: 'a',
  application: 'org.kde.kwrite',
  title: 'Notes <2>',
  pid: -7,
  active: true,
  listed: true,
  showing: true,
  frame: box(100, 70, 400, 330),
  content: box(100, 100, 400, 300),
  surface: box(80, 80, 440, 340),
};

function finderFor(windows, toplevel = {}) {
  const tree = {
    toplevels: async () => [
      { ref: ['', ''], pid: -7, title: 'Notes', toolkit: 'Qt 6', ...toplevel },
    ],
    controls: async () => [{ ref: ['', 'save'], box: { ...toplevel.box, width: 40, height: 20 } }],
  };
  return kwinFinder(tree, { survey: async () => ({ windows }) });
}

test.each([
  ['only its content', { box: box(0, 0, 400, 300) }, box(100, 100, 40, 20)],
  ['its own shadow', { box: box(0, 0, 440, 340) }, box(80, 80, 40, 20)],
  ["X11's pixels at double scale", { box: box(200, 200, 800, 600) }, box(100, 100, 20, 10)],
  [
    'from inside a sandbox',
    { box: box(0, 0, 400, 300), pid: -9, active: true },
    box(100, 100, 40, 20),
  ],
])('the corner of a window that counts %s is placed on the screen', async (_, toplevel, place) => {
  const { controls } = await finderFor([editor], toplevel).read('controls');
  expect(controls.map((control) => control.box)).toEqual([place]);
});

test("a click reaches the topmost window that shows, and a menu counts as its window's", async () => {
  const other = { showing: true, pid: -8 };
  const { ownerAt } = finderFor([
    editor,
    { ...other, application: 'panel', frame: box(0, 380, 800, 40) },
    { ...other, application: 'minimised', frame: box(0, 0, 800, 600), showing: false },
    { ...other, application: 'kwrite', frame: box(480, 100, 100, 100), popup: true, pid: -7 },
  ]);
  const points = [
    { x: 200, y: 200 },
    { x: 200, y: 390 },
    { x: 550, y: 150 },
    { x: 700, y: 10 },
  ];
  expect(await Promise.all(points.map((point) => ownerAt(point)))).toEqual([
    'org.kde.kwrite',
    'panel',
    'org.kde.kwrite',
    undefined,
  ]);
});

test('one monitor is cut out of a scaled picture of all', () => {
  const data = Buffer.from(Array.from({ length: 4 * 4 * 4 }, (_, at) => at >> 2));
  const part = cropped({ monitor: box(0, 0, 2, 2), width: 4, height: 4, data }, box(1, 1, 1, 1));
  expect([part.width, part.height, [...new Set(part.data)]]).toEqual([2, 2, [10, 11, 14, 15]]);
});
