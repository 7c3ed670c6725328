import type { Control } from '../desktop/accessibility.ts';
import type { Chord } from './keys.ts';
import type { Scene } from './screen.ts';

// What a grant doesn't cover. It goes by names, and docs/computer-use.md says what it misses.

const TERMINALS =
  /term|console|konsole|kitty|alacritty|foot|tilix|rxvt|guake|yakuake|ghostty|ptyxis|^(st(-256color)?|kgx|rofi|dmenu|krunner|xfce4-appfinder)$/i;
const WEIGHTY = new RegExp(
  `(?<!\\p{L})(${[
    'delete|remove|erase|discard|trash|wipe|format (disk|drive|partition|volume)|uninstall|install|overwrite|replace|reset|revert|don.t save|without saving',
    'send|post|publish|submit|share|reply all|pay|buy|purchase|order|checkout|check out|transfer|donate|subscribe|book now',
    'confirm|authori[sz]e|authenticate|allow|shut ?down|power off|restart|reboot|log ?out|sign out',
    'löschen|entfernen|senden|bezahlen|kaufen|supprimer|envoyer|payer|acheter|eliminar|borrar|enviar|pagar|comprar|elimina|invia|paga|excluir|удалить|отправить|оплатить',
  ].join('|')})(?!\\p{L})|删除|发送|支付|削除|送信`,
  'iu',
);
const ASSENT = /^(yes|ok|continue|proceed|apply)\b/i;
const MOVES = /^(tab|escape|up|down|left|right|home|end|pageup|pagedown)$/;
const TERMINAL = 'This is input to a terminal, which can run anything.';
const UNKNOWN = "I can't tell which application would get this.";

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
  return isTerminal(scene, control) ? TERMINAL : riskOfControl(scene, control);
}

export function riskOfText(scene: Scene, into: Control | undefined): string | undefined {
  if (!scene.front) return UNKNOWN;
  if (isTerminal(scene, into)) return TERMINAL;
  // Outside a field, a space presses the button that has the focus, and a letter may be a shortcut.
  return into?.states.includes('editable')
    ? undefined
    : (riskOfControl(scene, into) ?? riskOfMenus(scene));
}

export function riskOfChord(scene: Scene, { modifiers, key }: Chord): string | undefined {
  const focus = focusOf(scene);
  const [ctrl, alt] = [modifiers.includes('ctrl'), modifiers.includes('alt')];
  if (!scene.front) return UNKNOWN;
  if (isTerminal(scene)) return TERMINAL;
  if (key === 'super' || modifiers.includes('super') || (alt && (ctrl || /^f\d/.test(key))))
    return 'This is a shortcut of the desktop, which can run or close anything.';
  if (key === 'delete' && !focus?.states.includes('editable'))
    return 'This key may delete what is selected.';
  if (key === 'enter' && ctrl) return 'These keys send a message in many applications.';
  if (MOVES.test(key)) return undefined;
  if (key === 'enter' || alt) {
    const reached = (control: Control): boolean =>
      control === focus ||
      control.states.includes('default') ||
      (control.role === 'button' && (alt || focus?.role !== 'button'));
    return (
      scene.controls
        .filter(reached)
        .map((control) => riskOfControl(scene, control))
        .find(Boolean) ?? riskOfMenus(scene)
    );
  }
  return ctrl ? undefined : riskOfText(scene, focus);
}

/** Whether a line break is only that. Beside a Send button it is the key that sends. */
export function takesLines(scene: Scene, into: Control | undefined): boolean {
  const multiline = into?.states.includes('multiline') === true && into.states.includes('editable');
  return (
    isTerminal(scene, into) ||
    (multiline &&
      !scene.controls.some(
        ({ role, name }) => role === 'button' && /^(send|post|reply)\b/i.test(name),
      ))
  );
}

function riskOfControl({ controls }: Scene, control: Control | undefined): string | undefined {
  if (!control || control.role === 'field' || control.role === 'menu') return undefined;
  if (WEIGHTY.test(control.name)) return `"${control.name}" may not be possible to take back.`;
  const question =
    ASSENT.test(control.name) &&
    controls.find(({ role, name }) => role === 'label' && WEIGHTY.test(name));
  return question ? `This agrees to "${question.name}".` : undefined;
}

function riskOfMenus(scene: Scene): string | undefined {
  return riskOfControl(
    scene,
    scene.controls.find(({ role, states }) => role === 'item' && states.includes('selected')),
  );
}
