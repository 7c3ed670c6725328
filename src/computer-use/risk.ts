import type { Control, Role } from '../platform/screen/accessibility.ts';
import type { Chord } from './keys.ts';
import type { Scene } from './screen.ts';
import { vocabulary } from './vocabulary.ts';

// These rules find the steps that a grant doesn't cover. They go by names and by what the model declares. docs/computer-use.md says what they miss.

const TERMINALS =
  /term|console|konsole|kitty|alacritty|foot|tilix|rxvt|guake|yakuake|ghostty|ptyxis|(^|\.)(st(-256color)?|kgx|rofi|dmenu|krunner|plasmashell|xfce4-appfinder)$/i;
/** A click on one of these only opens, shows or focuses something. */
const PASSIVE: Role[] = ['field', 'menu', 'combo', 'tab'];
const QUESTION_MARK = /[?？؟՞\u037e]|\p{sc=Greek}[»"”]?\s*;/u;
const ELLIPSIS = /(…|\.\.\.)\s*(\(.\))?$/;
const MOVES = /^(tab|escape|up|down|left|right|home|end|pageup|pagedown)$/;
const TERMINAL = 'This is input to a terminal, which can run anything.';
const UNKNOWN = "I can't tell which application would get this.";

export const CONSEQUENCES = ['none', 'deletes', 'sends', 'pays', 'overwrites'] as const;
export type Consequence = (typeof CONSEQUENCES)[number];

/** The model's word can add a question, and never takes one away. */
export function riskOfDeclared(consequence: Consequence = 'none'): string | undefined {
  if (consequence === 'none') return undefined;
  return `Jarvis expects that this ${consequence === 'pays' ? 'pays for' : consequence} something.`;
}

export const focusOf = ({ controls }: Scene): Control | undefined =>
  controls.findLast(({ states }) => states.includes('focused'));

export function isTerminal(scene: Scene, control = focusOf(scene)): boolean {
  return (
    control?.role === 'terminal' ||
    TERMINALS.test(scene.front?.application ?? '') ||
    /^terminal\b/i.test(control?.name ?? '')
  );
}

export function riskOfClick(scene: Scene, control: Control | undefined): string | undefined {
  return riskOfTerminal(scene, control) ?? riskOfControl(scene, control);
}

/** A click that only opens a menu or focuses a field may still paste in a terminal. */
export function riskOfTerminal(scene: Scene, control: Control | undefined): string | undefined {
  return isTerminal(scene, control) ? TERMINAL : undefined;
}

export function riskOfText(
  scene: Scene,
  into: Control | undefined,
  text: string,
): string | undefined {
  if (!scene.front) return UNKNOWN;
  if (isTerminal(scene, into)) return TERMINAL;
  // Outside a field, a space presses the button that has the focus, and a letter may be a shortcut.
  return into?.states.includes('editable')
    ? undefined
    : (riskOfControl(scene, into) ?? riskOfMenus(scene, text));
}

export function riskOfChord(scene: Scene, { modifiers, key }: Chord): string | undefined {
  const focus = focusOf(scene);
  const [ctrl, alt] = [modifiers.includes('ctrl'), modifiers.includes('alt')];
  const letter = key.length === 1 ? key : '';
  if (!scene.front) return UNKNOWN;
  if (isTerminal(scene)) return TERMINAL;
  if (key === 'super' || modifiers.includes('super') || (alt && (ctrl || /^f\d/.test(key))))
    return 'This is a shortcut of the desktop, which can run or close anything.';
  if (key === 'delete' && !focus?.states.includes('editable'))
    return 'This key may delete what is selected.';
  if (key === 'enter' && ctrl) return 'These keys send a message in many applications.';
  if (MOVES.test(key)) return undefined;
  if (alt && opensMenu(scene, key)) return undefined;
  if (key === 'enter' || alt) {
    const reached = (control: Control): boolean =>
      control === focus ||
      control.states.includes('default') ||
      (control.role === 'button' && (alt || focus?.role !== 'button'));
    return (
      scene.controls
        .filter(reached)
        .map((control) => riskOfControl(scene, control))
        .find(Boolean) ?? riskOfMenus(scene, letter)
    );
  }
  if (ctrl) return undefined;
  // An open menu takes the keys, though the field below it may still be called focused.
  const inMenu = scene.controls.some(({ role, popup }) => role === 'item' && popup !== undefined);
  return (inMenu ? riskOfMenus(scene, letter) : undefined) ?? riskOfText(scene, focus, letter);
}

/** Tells whether a line break is only that. Beside a Send button it is the key that sends. */
export function takesLines(scene: Scene, into: Control | undefined): boolean {
  const multiline = into?.states.includes('multiline') === true && into.states.includes('editable');
  return (
    isTerminal(scene, into) ||
    (multiline &&
      !scene.controls.some(({ role, name }) => role === 'button' && vocabulary().send.areIn(name)))
  );
}

function riskOfControl(scene: Scene, control: Control | undefined): string | undefined {
  if (!control || isPassive(control)) return undefined;
  const { name } = control;
  const { yes, no, overwrite } = vocabulary();
  if (isGrave(name) || (overwrite.areIn(name) && !opensReplacing(scene, control)))
    return `"${name}" may delete, send, pay for or replace something, with no way back.`;
  const question = yes.begin(name) && !no.is(name) ? graveQuestionIn(scene) : undefined;
  return question && `This agrees to "${question}".`;
}

function isPassive({ role, name, states }: Control): boolean {
  return (
    PASSIVE.includes(role) ||
    (role === 'item' && states.includes('submenu')) ||
    // A page may make a button of any text, but not of a field's caption.
    (role === 'label' && /[:：]$/.test(name))
  );
}

function isGrave(text: string): boolean {
  const { irreversible, clear, records } = vocabulary();
  return irreversible.areIn(text) || (clear.areIn(text) && records.areIn(text));
}

/** "Find and Replace" and "Replace…" open a search box, in which another button does the replacing. */
function opensReplacing({ controls }: Scene, { role, name }: Control): boolean {
  const { find, overwrite } = vocabulary();
  if (!find.areIn(name) && !ELLIPSIS.test(name)) return false;
  const boxIsOpen = controls.some(
    (one) => isPassive(one) && one.role !== 'menu' && overwrite.areIn(one.name),
  );
  return role !== 'button' || !boxIsOpen;
}

function graveQuestionIn({ front, controls }: Scene): string | undefined {
  const { overwrite, question, no } = vocabulary();
  const texts = [
    ...controls.flatMap(({ role, name }) => (role === 'label' || role === 'heading' ? name : [])),
    front?.title ?? '',
  ];
  // "The file was deleted" only informs, unless something is asked or can be declined.
  const asks =
    texts.some((text) => QUESTION_MARK.test(text)) ||
    controls.some(({ role, name }) => role === 'button' && no.begin(name));
  return texts.find(
    (text) => isGrave(text) || overwrite.areIn(text) || (asks && question.areIn(text)),
  );
}

/** Judges the item that is selected, and those that one of the letters could be the access key of. */
function riskOfMenus(scene: Scene, letters: string): string | undefined {
  const reached = ({ role, name, states, popup }: Control): boolean =>
    role === 'item' &&
    (states.includes('selected') ||
      (popup !== undefined && Array.from(letters).some((letter) => hasLetter(name, letter))));
  return scene.controls
    .filter(reached)
    .map((item) => riskOfControl(scene, item))
    .find(Boolean);
}

/** Tells whether Alt with the key opens a menu, and can't be meant for a button that asks. */
function opensMenu(scene: Scene, key: string): boolean {
  const { controls } = scene;
  return (
    controls.some(({ role, name }) => role === 'menu' && name.charAt(0).toLowerCase() === key) &&
    !controls.some(
      (one) => hasLetter(one.name, key) && one.role !== 'label' && riskOfControl(scene, one),
    )
  );
}

function hasLetter(name: string, letter: string): boolean {
  return name.toLowerCase().includes(letter.toLowerCase());
}
