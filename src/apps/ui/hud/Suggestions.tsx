import { CornerDownLeft, MessageCircle } from 'lucide';
import type { JSX } from 'preact';
import { Icon } from '../common/Icon.tsx';
import { focusRequestBox } from './keyboard.ts';
import { send } from './send.ts';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** Moves the focus among the suggestions. Past either end it goes back to the text box. */
export function stepThroughSuggestions(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const buttons = [...document.querySelectorAll<HTMLElement>('.hud-suggestions button')];
  if (step === undefined || buttons.length === 0) return;
  event.preventDefault();
  const at = buttons.findIndex((button) => button === document.activeElement);
  const next = at < 0 && step < 0 ? buttons.at(-1) : buttons[at + step];
  if (next) next.focus();
  else focusRequestBox();
}

export function Suggestions({ phrases }: { phrases: string[] }): JSX.Element {
  return (
    <section class="hud-suggestions" aria-labelledby="suggestions-title">
      <h2 id="suggestions-title">Try saying</h2>
      {phrases.map((text) => (
        <button onClick={send.bind(null, { type: 'ask', text })} onKeyDown={stepThroughSuggestions}>
          <span class="tile">
            <Icon of={MessageCircle} />
          </span>
          <span class="grow">{text}</span>
          <Icon of={CornerDownLeft} />
        </button>
      ))}
    </section>
  );
}
