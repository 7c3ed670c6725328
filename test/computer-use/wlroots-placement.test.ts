import { expect, test } from 'vitest';
import { shows } from '../../src/computer-use/bitmap.ts';
import { pointAtMenuItem } from '../../src/computer-use/wlroots-menus.ts';
import { fitOf } from '../../src/computer-use/wlroots-placement.ts';

const box = (x, y, width, height) => ({ x, y, width, height });
const ON_SCREEN = box(320, 104, 640, 511);
const UNDER_SHADOW = [box(26, 23, 640, 31), box(26, 54, 640, 480), box(-1, -1, 1, 1)];

test.each([
  ['no shadow', box(0, 0, 640, 511), [], { scale: 1, offset: { x: 320, y: 104 } }],
  ['a shadow', box(0, 0, 692, 563), UNDER_SHADOW, { scale: 1, offset: { x: 294, y: 81 } }],
  ['a place of its own, on X11', ON_SCREEN, [], { scale: 1, offset: { x: 0, y: 0 } }],
  ['twice the pixels', box(0, 0, 1280, 1022), [], { scale: 0.5, offset: { x: 320, y: 104 } }],
  ['another shape', box(0, 0, 640, 300), [], undefined],
])('a window with %s is fitted to its place on the screen', (_, window, parts, fit) => {
  expect(fitOf(ON_SCREEN, window, parts)).toEqual(fit);
});

test('the pointer finds a menu item that a wide shadow has displaced', async () => {
  let pointer;
  const move = async (point) => void (pointer = point);
  const isLit = async () => pointer.y >= 80 && pointer.y < 106;
  await pointAtMenuItem({ box: box(0, 100, 200, 26) }, move, isLit);
  expect(pointer).toEqual({ x: 100, y: 100 });
});

test('a menu may hide one edge of the chrome where that is allowed, and never two', () => {
  const monitor = box(0, 0, 40, 40);
  const data = Buffer.alloc(4 * 40 * 40, 255).fill(0, 4 * 40 * 20);
  const [shown, hidden] = [box(0, 0, 40, 4), box(0, 30, 40, 4)];
  const seen = (strips, spare) =>
    shows({ monitor, width: 40, height: 40, data }, strips, [255, 255, 255], spare);
  expect(seen([shown, hidden])).toBe(false);
  expect(seen([shown, hidden], 1)).toBe(true);
  expect(seen([shown, hidden, hidden], 1)).toBe(false);
  expect(seen([hidden], 1)).toBe(false);
});
