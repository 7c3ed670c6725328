import { isDeepStrictEqual } from 'node:util';
import { parseChord } from './keys.ts';
import type { Move, Step } from './moves.ts';
import { focusOf } from './risk.ts';
import type { Scene } from './screen.ts';

const MENU_KEYS = /^(f10|menu)$/;
const ARROWS = /^(up|down|left|right|home|end)$/;

export interface Taken {
  step: Step;
  move: Move;
  before: Scene;
  after: Scene;
}

/**
 * Remembers the steps that opened a menu. An open menu lies above Jarvis's dialog and takes its keys,
 * so it is closed for the dialog and opened again by the same steps.
 */
export class OpenMenu {
  #steps: Taken[] = [];

  get steps(): readonly Taken[] {
    return this.#steps;
  }

  note(taken: Taken): void {
    const { before, after } = taken;
    if (this.showsIn(before) && this.showsIn(after)) {
      if (movesInMenu(taken)) this.#steps.push(taken);
    } else this.#steps = onlyOpensMenu(taken) ? [taken] : [];
  }

  /** A page may call any list a menu, so only one that a step has opened counts. */
  showsIn(scene: Scene): boolean {
    const [first] = this.#steps;
    return first !== undefined && hasNewMenu(first.before, scene);
  }
}

const menusOf = ({ controls }: Scene): Set<string> =>
  new Set(controls.flatMap(({ popup }) => popup ?? []));

function hasNewMenu(before: Scene, after: Scene): boolean {
  return before.front?.key === after.front?.key && !menusOf(after).isSubsetOf(menusOf(before));
}

/** Tells whether the step opened a menu, and can be taken a second time with no other effect. */
function onlyOpensMenu(taken: Taken): boolean {
  const { step, before, after } = taken;
  if (!hasNewMenu(before, after) || !isHarmless(taken)) return false;
  if (step.kind !== 'key') return step.kind === 'click' || step.kind === 'right_click';
  const { modifiers, key } = parseChord(step.keys);
  const types = focusOf(before)?.states.includes('editable') === true;
  return !types || modifiers.includes('alt') || MENU_KEYS.test(key);
}

function movesInMenu(taken: Taken): boolean {
  const { step, before, after } = taken;
  const isArrow = step.kind === 'key' && ARROWS.test(parseChord(step.keys).key);
  const changesMenus = menusOf(before).symmetricDifference(menusOf(after)).size > 0;
  return isHarmless(taken) && (isArrow || step.kind === 'scroll' || changesMenus);
}

/** All input to a terminal asks, but a click on the title of its menu still does nothing else. */
function isHarmless({ step, move, before }: Taken): boolean {
  if (move.risk === undefined) return true;
  if ((step.consequence ?? 'none') !== 'none') return false;
  const isOnMenu = before.controls.some(
    ({ role, box }) => role === 'menu' && isDeepStrictEqual(box, move.highlight),
  );
  return step.kind === 'right_click' || (step.kind === 'click' && isOnMenu);
}
