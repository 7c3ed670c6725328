import { setTimeout as sleep } from 'node:timers/promises';
import type { Control } from '../platform/screen/accessibility.ts';
import { isOwn } from '../platform/screen/windows.ts';
import type { ChromeReport } from '../protocol/chrome.ts';
import { around, centreOf, contains, grown, type Point, type Rect } from '../protocol/geometry.ts';
import { fold } from '../lib/text/text.ts';
import { toScreen, type Viewport } from './bitmap.ts';
import { keysymsOf, parseChord } from './keys.ts';
import { nameOf, titleOf, type Listing } from './listing.ts';
import {
  focusOf,
  isTerminal,
  riskOfChord,
  riskOfClick,
  riskOfDeclared,
  riskOfTerminal,
  riskOfText,
  takesLines,
  type Consequence,
} from './risk.ts';
import type { Direction, Hands, Proceed, Scene } from './screen.ts';

export interface Target {
  element?: number;
  /** The coordinates are those of the last screenshot. */
  x?: number;
  y?: number;
}

export type Step = Deed & {
  /** The model says that the step has this consequence. */
  consequence?: Consequence;
};

type Deed =
  | { kind: 'observe'; screenshot: boolean }
  | { kind: 'wait'; seconds: number }
  | { kind: 'click' | 'double_click' | 'right_click'; target: Target }
  | { kind: 'type'; text: string; element?: number }
  | { kind: 'key'; keys: string }
  | { kind: 'scroll'; target: Target; direction: Direction; amount: number }
  | { kind: 'drag'; from: Target; to: Target }
  | { kind: 'focus'; window: string };

/** A move is a step that has been worked out against the screen as it is now. */
export interface Move {
  summary: string;
  /** Says why the grant doesn't cover this move, so that the user must be asked. */
  risk?: string;
  /** A terminal would receive this text. */
  command?: string;
  highlight?: Rect;
  perform(acting: Acting): Promise<void>;
}

export interface Acting {
  proceed: Proceed;
  /** This is like `proceed`, but never waits for the user. */
  checkLock: () => Promise<void>;
  /** Checks all the gates again, and that the focus is where it was. */
  recheck: (into: Control | undefined) => Promise<void>;
  signal: AbortSignal;
}

export interface Situation {
  scene: Scene;
  hands: Hands;
  listing: Listing;
  viewport: Viewport | undefined;
  chrome: ChromeReport;
  /** The grant is limited to this application. */
  only: string | undefined;
}

interface Spot {
  point: Point;
  box: Rect;
  name: string;
  control: Control | undefined;
  /** A click there may reach these controls. They aren't known outside the focused window. */
  reached: (Control | undefined)[] | undefined;
}

const OWN_WINDOW = "That is one of Jarvis's own windows, which only the user may use.";
const PASSWORD = 'That is a password field. The user must fill it in themselves.';
const UNSEEN = "This is outside the focused window, so I can't tell what it does.";
const POINT_REACH = 12;
const DRAG_STEPS = 8;
const BEAT_MS = 25;
const FOCUS_MS = 150;
/** The gates are checked again between pieces. */
const PIECE = /.{1,32}/gsu;

/** Some desktops call "Mousepad" "org.xfce.mousepad". */
export function isAllowed(application: string | undefined, only: string | undefined): boolean {
  const bare = (name: string): string =>
    fold(name)
      .replace(/^(\w+\.){2,}/, '')
      .replace(/[\W_]/g, '');
  return only === undefined || (application !== undefined && bare(application) === bare(only));
}

/** Throws, with the reason, for a step that may never run. */
export async function moveFor(step: Step, situation: Situation): Promise<Move> {
  const move = await moveOf(step, situation);
  return { ...move, risk: move.risk ?? riskOfDeclared(step.consequence) };
}

async function moveOf(step: Deed, situation: Situation): Promise<Move> {
  const { scene, hands } = situation;
  switch (step.kind) {
    case 'observe':
      return { summary: 'Look at the screen', perform: () => Promise.resolve() };
    case 'wait':
      return {
        summary: 'Wait for the screen',
        perform: ({ signal }) => sleep(1000 * step.seconds, undefined, { signal }),
      };
    case 'click':
    case 'double_click':
    case 'right_click': {
      const spot = await spotOf(step.target, situation);
      const { point, box, name } = spot;
      const verb = { click: 'Click', double_click: 'Double-click', right_click: 'Right-click' }[
        step.kind
      ];
      const button = step.kind === 'right_click' ? 'right' : 'left';
      const risk = riskAt(spot, scene, button === 'right' ? riskOfTerminal : riskOfClick);
      const perform = ({ proceed }: Acting): Promise<void> =>
        click(hands, point, button, step.kind === 'double_click' ? 2 : 1, proceed);
      return { summary: `${verb} ${name}`, risk, highlight: box, perform };
    }
    case 'scroll': {
      const { point, box, name } = await spotOf(step.target, situation, scene.front?.box);
      const perform = async ({ proceed }: Acting): Promise<void> => {
        await hands.move(point);
        for (let notch = 0; notch < step.amount; notch++) {
          await sleep(BEAT_MS).then(proceed);
          await hands.wheel(step.direction);
        }
      };
      return { summary: `Scroll ${step.direction} over ${name}`, highlight: box, perform };
    }
    case 'drag':
      return drag(await spotOf(step.from, situation), await spotOf(step.to, situation), situation);
    case 'type':
      return typing(step, situation);
    case 'key':
      return pressing(step.keys, situation);
    case 'focus':
      return focusing(step.window, situation);
  }
}

async function spotOf(target: Target, situation: Situation, otherwise?: Rect): Promise<Spot> {
  const { scene, hands, listing, chrome, only } = situation;
  const element = target.element === undefined ? undefined : listing.find(target.element, scene);
  if (element && (!scene.front?.box || element.box.width === 0))
    throw new Error(
      "This desktop doesn't tell where that is. Use keys, or a point in a screenshot.",
    );
  const point = element
    ? centreOf(element.box)
    : otherwise && target.x === undefined
      ? centreOf(otherwise)
      : pointOf(target, situation.viewport);
  const owner = await hands.ownerAt(point, scene);
  const inFront = isInFront(point, owner, scene);
  // The pill moves out of an element's way, but a point on it was meant for it.
  const onOwn = chrome.own.some(({ box, above }) => contains(box, point) && (above || !inFront));
  if (!element && (onOwn || isOwn(owner))) throw new Error(OWN_WINDOW);
  if (element && !inFront && !isOwn(owner))
    throw new Error(`Another window covers element ${String(target.element)}.`);
  if (!element && !isAllowed(owner, only))
    throw new Error(`The grant is only for ${String(only)}.`);
  const under = inFront ? scene.controls.filter(({ box }) => contains(box, point)) : [];
  if (under.some(({ role }) => role === 'password')) throw new Error(PASSWORD);
  const control = element ?? under.at(-1);
  const where = element
    ? ''
    : ` at ${String(target.x ?? 'its centre')}${target.y === undefined ? '' : `, ${target.y}`}`;
  const place =
    (element ?? inFront) && scene.front ? titleOf(scene.front) : (owner ?? 'the screen');
  return {
    point,
    control,
    box: element?.box ?? grown({ ...point, width: 1, height: 1 }, POINT_REACH),
    name: `${control ? `${nameOf(control)} in ` : ''}${place}${where}`,
    // A click on an icon reaches the button round it.
    reached: element || inFront ? [control, ...under] : undefined,
  };
}

function riskAt({ reached }: Spot, scene: Scene, judge = riskOfClick): string | undefined {
  return reached ? reached.map((control) => judge(scene, control)).find(Boolean) : UNSEEN;
}

/** With no elements, an open menu is known only by whose it is. */
function isInFront(point: Point, owner = '', { front, controls }: Scene): boolean {
  if (owner !== front?.application) return false;
  return (
    controls.length === 0 || [front, ...controls].some(({ box }) => box && contains(box, point))
  );
}

function pointOf({ x, y }: Target, viewport: Viewport | undefined): Point {
  if (x === undefined || y === undefined) throw new Error('Give an element, or both x and y.');
  if (!viewport)
    throw new Error(
      'A point is a place in a screenshot. Observe the screen with a screenshot first.',
    );
  if (x >= viewport.width || y >= viewport.height)
    throw new Error(
      `That is outside the screenshot, which is ${viewport.width} by ${viewport.height}.`,
    );
  return toScreen(viewport, { x, y });
}

async function click(
  hands: Hands,
  point: Point,
  button: 'left' | 'right',
  times: number,
  proceed: Proceed,
): Promise<void> {
  await hands.move(point);
  for (let time = 0; time < times; time++) {
    await sleep(BEAT_MS).then(proceed);
    await hands.button(button, true).finally(() => hands.button(button, false));
  }
}

function drag(from: Spot, to: Spot, { scene, hands }: Situation): Move {
  const perform = async ({ checkLock }: Acting): Promise<void> => {
    await hands.move(from.point);
    await checkLock();
    try {
      await hands.button('left', true);
      for (let step = 1; step <= DRAG_STEPS + 1; step++) {
        // It doesn't pause for the user, since that would leave the button held.
        await sleep(BEAT_MS).then(checkLock);
        const along = (axis: 'x' | 'y'): number =>
          Math.round(
            from.point[axis] + (to.point[axis] - from.point[axis]) * Math.min(1, step / DRAG_STEPS),
          );
        await hands.move({ x: along('x'), y: along('y') });
      }
    } finally {
      await hands.button('left', false);
    }
  };
  return {
    summary: `Drag ${from.name} to ${to.name}`,
    risk: riskAt(to, scene) ?? riskAt(from, scene),
    highlight: around([from.box, to.box]),
    perform,
  };
}

/** Gives the words for where keys would go. */
function keyboardTarget({ scene, chrome, only }: Situation): string {
  if (chrome.focused || isOwn(scene.front?.application))
    throw new Error(`${OWN_WINDOW} Focus another window first.`);
  if (!isAllowed(scene.front?.application, only))
    throw new Error(`The grant is only for ${String(only)}. Focus it first.`);
  return scene.front ? titleOf(scene.front) : 'the focused window';
}

async function typing(
  { text, element }: Extract<Deed, { kind: 'type' }>,
  situation: Situation,
): Promise<Move> {
  const { scene, hands } = situation;
  const window = keyboardTarget(situation);
  const spot = element === undefined ? undefined : await spotOf({ element }, situation);
  // A combo box has the caption, and the field in it takes the text.
  const inner =
    spot?.control?.role === 'combo'
      ? spot.reached?.find((one) => one?.role === 'field')
      : undefined;
  const into = inner ?? spot?.control ?? focusOf(scene);
  if (into?.role === 'password') throw new Error(PASSWORD);
  // Either could move the focus in mid-text, past every check.
  if (/(?!\n)\p{Cc}/u.test(text) || (text.includes('\n') && !takesLines(scene, into)))
    throw new Error(
      'Type the text alone here, and press Enter or Tab as a key, in a step of its own.',
    );
  const perform = async ({ proceed, recheck }: Acting): Promise<void> => {
    if (spot && !into?.states.includes('focused'))
      await click(hands, spot.point, 'left', 1, proceed).then(() => sleep(FOCUS_MS));
    for (const piece of text.match(PIECE) ?? []) {
      await recheck(into);
      await hands.write(piece, into, proceed);
    }
  };
  // The click that focuses a field goes to the field, whatever the row or the box round it is called.
  const judgeClick = into?.states.includes('editable') ? riskOfTerminal : riskOfClick;
  return {
    summary: `Type ${JSON.stringify(text)} into ${into ? `${nameOf(into)} in ` : ''}${window}`,
    risk: riskOfText(scene, into, text) ?? (spot && riskAt(spot, scene, judgeClick)),
    command: isTerminal(scene, into) || !scene.front ? text : undefined,
    highlight: scene.front?.box && (into?.box ?? scene.front.box),
    perform,
  };
}

function pressing(keys: string, situation: Situation): Move {
  const { scene, hands } = situation;
  const [window, chord, focus] = [keyboardTarget(situation), parseChord(keys), focusOf(scene)];
  if (focus?.role === 'password' && chord.key !== 'tab' && chord.key !== 'escape')
    throw new Error(PASSWORD);
  return {
    summary: `Press ${keys} in ${window}`,
    risk: riskOfChord(scene, chord),
    command: isTerminal(scene) || !scene.front ? keys : undefined,
    highlight: scene.front?.box && (focus?.box ?? scene.front.box),
    perform: () => hands.chord(keysymsOf(chord)),
  };
}

function focusing(wanted: string, { scene, hands, only }: Situation): Move {
  const words = fold(wanted).split(/\s+/);
  const panes = [...(scene.front ? [scene.front] : []), ...scene.others].filter(
    ({ application }) => !isOwn(application) && isAllowed(application, only),
  );
  const matches = panes.filter((pane) => words.every((word) => fold(titleOf(pane)).includes(word)));
  const pane =
    matches.find(({ title }) => title === wanted) ??
    (matches.length === 1 ? matches[0] : undefined);
  if (!pane)
    throw new Error(
      `${matches.length} of the windows that may be used match: ${panes.map(titleOf).join(', ') || 'there are none'}.`,
    );
  return {
    summary: `Focus ${titleOf(pane)}`,
    highlight: pane.box,
    perform: ({ proceed }) => hands.focus(pane, proceed),
  };
}
