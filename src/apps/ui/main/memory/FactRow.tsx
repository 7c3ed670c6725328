import { Globe, Pencil, Trash2 } from 'lucide';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Fact } from '../../../../protocol/window/memory.ts';
import { Icon, IconButton } from '../../common/Icon.tsx';
import { Message } from '../widgets/Message.tsx';
import { ask, useAction } from '../window-api.ts';
import { partsOf, plainLine } from './fact-parts.ts';

/** A button's label names the fact by this many of its first characters. */
const LABEL_LENGTH = 80;

interface Props {
  fact: Fact;
  /** This is a correction that the user has begun. It outlasts Esc, and only Cancel drops it. */
  typed: string | undefined;
  onType: (text: string | undefined) => void;
  onCorrected: () => Promise<void>;
  onForget: () => void;
}

export function FactRow({ fact, typed, onType, onCorrected, onForget }: Props): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const { outcome, busy, act } = useAction();
  const box = useRef<HTMLTextAreaElement>(null);
  const { start, field, value } = partsOf(fact.text);
  const text = typed ?? value;
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(text.length, text.length);
  }, [isOpen]);
  const close = (): void => {
    onType(undefined);
    setIsOpen(false);
  };
  const save = act(async () => {
    if (text.trim() === '') throw new Error('Type the fact, or press Cancel and then Forget.');
    await ask('correctFact', { fact, text: start + text });
    close();
    await onCorrected();
  });

  if (isOpen)
    return (
      <li class="boxed-row">
        <div
          class="fact-correction"
          onKeyDown={({ key }) => {
            if (key === 'Escape') setIsOpen(false);
          }}
        >
          {field && <span class="quiet">{field}</span>}
          <textarea
            ref={box}
            aria-label="Corrected fact"
            aria-invalid={outcome?.failed}
            dir="auto"
            readOnly={busy}
            value={text}
            onInput={({ currentTarget }) => {
              onType(currentTarget.value);
            }}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || event.isComposing) return;
              event.preventDefault();
              if (!busy) save();
            }}
          />
          <Message outcome={busy ? undefined : outcome} />
          <div class="fact-line">
            <span class="quiet grow">
              {fact.file.startsWith('memory/') && 'A corrected note moves to “Things to remember”.'}
            </span>
            <button onClick={close}>Cancel</button>
            <button class="primary" aria-disabled={busy} onClick={busy ? undefined : save}>
              Save
            </button>
          </div>
        </div>
      </li>
    );

  const named = plainLine(fact.text).slice(0, LABEL_LENGTH);
  return (
    <li class="boxed-row fact">
      <div class="fact-line">
        <div class="grow">
          {field && <p class="quiet">{field}</p>}
          <p dir="auto">{value.replaceAll('**', '')}</p>
          {fact.untrusted && (
            <p class="quiet fact-source">
              <Icon of={Globe} />
              From a conversation about a web page, mail or file
            </p>
          )}
        </div>
        {typed !== undefined && <span class="badge warn">Edit not saved</span>}
        <IconButton
          icon={Pencil}
          label={`Correct “${named}”`}
          onPress={setIsOpen.bind(null, true)}
        />
        <IconButton icon={Trash2} label={`Forget “${named}”`} onPress={onForget} />
      </div>
    </li>
  );
}
