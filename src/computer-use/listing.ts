import type { Control, State } from '../platform/screen/accessibility.ts';
import type { Pane, Scene } from './screen.ts';

const MAX_LINES = 150;
const MAX_NAME = 160;
const SHOWN_STATES: State[] = ['focused', 'checked', 'pressed', 'selected', 'expanded'];

const quoted = (text: string): string =>
  JSON.stringify(text.length > MAX_NAME ? `${text.slice(0, MAX_NAME).toWellFormed()}…` : text);

export function nameOf({ role, name }: Control): string {
  return name ? `${role} ${quoted(name)}` : role;
}

/** Describes the screen to the model. An element keeps its number for as long as it keeps its role and name. */
export class Listing {
  readonly #numbers = new Map<string, number>();
  #told: { window: string | undefined; lines: Map<number, string> } | undefined;

  /** Throws when the model's element is no longer what it was shown. */
  find(number: number, { controls }: Scene): Control {
    const control = controls.find((one) => this.#numbers.get(identityOf(one)) === number);
    if (control) return control;
    throw new Error(
      `Element ${number} is stale: it has changed, or is not in the focused window. Nothing was done. Observe the screen again.`,
    );
  }

  /** An application may build a menu anew each time that it opens. Its items then keep the numbers that they had. */
  carryOver(before: Scene, after: Scene): void {
    const fresh = after.controls.filter(({ popup }) => popup !== undefined);
    for (const old of before.controls.filter(({ popup }) => popup !== undefined)) {
      const at = fresh.findIndex(({ role, name }) => role === old.role && name === old.name);
      const [same] = at < 0 ? [] : fresh.splice(at, 1);
      const number = this.#numbers.get(identityOf(old));
      if (same && number !== undefined) this.#numbers.set(identityOf(same), number);
    }
  }

  whole(scene: Scene): string {
    const lines = this.#linesOf(scene);
    this.#told = { window: scene.front?.key, lines };
    const others = scene.others.map((pane) => titleOf(pane)).join(', ');
    return [
      heading(scene),
      ...capped([...lines.values()]),
      ...(others ? [`Other windows: ${others}`] : []),
    ].join('\n');
  }

  /** Says what changed, or gives the whole list if another window has come to the front. */
  changes(scene: Scene): string {
    const before = this.#told;
    if (!before || before.window !== scene.front?.key) return this.whole(scene);
    const lines = this.#linesOf(scene);
    this.#told = { ...before, lines };
    const fresh = [...lines]
      .filter(([number, line]) => before.lines.get(number) !== line)
      .map(([, line]) => line);
    const gone = [...before.lines.keys()].filter((number) => !lines.has(number));
    const news = [...capped(fresh), ...(gone.length > 0 ? [`Gone: ${gone.join(' ')}`] : [])];
    return [
      heading(scene),
      ...(news.length > 0 || lines.size === 0 ? news : ['No element changed.']),
    ].join('\n');
  }

  #linesOf({ controls }: Scene): Map<number, string> {
    const telling = controls.filter(
      ({ role, name, states }) =>
        name !== '' || !['cell', 'item', 'icon'].includes(role) || states.includes('focused'),
    );
    return new Map(
      telling.map((control) => {
        const number = this.#numbers.get(identityOf(control)) ?? this.#numbers.size + 1;
        this.#numbers.set(identityOf(control), number);
        const { role, states, text } = control;
        const notes = [
          ...SHOWN_STATES.filter((state) => states.includes(state)),
          ...(states.includes('sensitive') || role === 'label' ? [] : ['disabled']),
          ...(role === 'password' ? ['off limits'] : []),
        ];
        return [
          number,
          `${number} ${nameOf(control)}${text ? ` = ${JSON.stringify(text)}` : ''}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`,
        ];
      }),
    );
  }
}

export function titleOf({ application, title }: Pane): string {
  return `${quoted(title)} of ${application}`;
}

function identityOf({ ref, role, name }: Control): string {
  return JSON.stringify([ref, role, name]);
}

function heading({ front }: Scene): string {
  return front ? `Window ${titleOf(front)}` : 'No window that I can read has the focus.';
}

function capped(lines: string[]): string[] {
  return lines.length > MAX_LINES
    ? [
        ...lines.slice(0, MAX_LINES),
        `And ${lines.length - MAX_LINES} more, which a screenshot shows.`,
      ]
    : lines;
}
