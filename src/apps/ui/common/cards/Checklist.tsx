import { Check, Plus } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { QUIET_PRESSES } from '../../../../protocol/hud.ts';
import { Icon } from '../Icon.tsx';
import { More } from './More.tsx';
import { press, type CardProps } from './press.ts';

/** A half-typed item outlasts its card, which goes when the HUD closes. */
const drafts = new Map<string, string>();
/** The list refuses a longer item. */
const MAX_ITEM = 200;

/** A box changes only once the file has, so it never shows a tick that wasn't saved. */
export function Checklist({ card, send }: CardProps<'checklist'>): JSX.Element {
  const toggle = (text: string, wasDone: boolean): void => {
    const input = { list: card.list, items: [text], done: !wasDone };
    send(press(wasDone ? QUIET_PRESSES.untick : QUIET_PRESSES.tick, 'ticks', input));
  };
  return (
    <>
      <ul class="checklist">
        {card.entries.map(({ text, done }) => (
          <li>
            <button role="checkbox" aria-checked={done} onClick={toggle.bind(null, text, done)}>
              <span class="box">{done && <Icon of={Check} />}</span>
              <span class="item">{text}</span>
            </button>
          </li>
        ))}
      </ul>
      <More card={card} />
      <NewItem key={card.list} card={card} send={send} />
    </>
  );
}

function NewItem({ card: { list }, send }: CardProps<'checklist'>): JSX.Element {
  const [draft, setDraft] = useState(drafts.get(list) ?? '');
  const change = (text: string): void => {
    drafts.set(list, text);
    setDraft(text);
  };
  const isTooLong = draft.length > MAX_ITEM;
  const add = (event: Event): void => {
    event.preventDefault();
    if (draft.trim() === '' || isTooLong) return;
    send(press(QUIET_PRESSES.addItem, 'addsToLists', { list, items: [draft] }));
    change('');
  };
  return (
    <form onSubmit={add}>
      <div class="new-item">
        <Icon of={Plus} />
        <input
          class="grow"
          aria-label="Add an item"
          placeholder="Add an item"
          aria-invalid={isTooLong}
          value={draft}
          onInput={({ currentTarget }) => {
            change(currentTarget.value);
          }}
        />
        {draft.trim() !== '' && <button class="small">Add</button>}
      </div>
      {isTooLong && (
        <p class="card-note quiet" role="alert">
          An item can have up to {MAX_ITEM} characters.
        </p>
      )}
    </form>
  );
}
