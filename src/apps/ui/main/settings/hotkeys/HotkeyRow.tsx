import { Mic, PenLine, RotateCcw } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { DEFAULT_HOTKEYS, isSameHotkey } from '../../../../../protocol/hotkey-keys.ts';
import type { HotkeyName } from '../../../../../protocol/hotkeys.ts';
import type { HotkeyView } from '../../../../../protocol/window/hotkeys.ts';
import { IconButton } from '../../../common/Icon.tsx';
import { Row } from '../../widgets/Row.tsx';
import { ask, failureOf, type Outcome } from '../../window-api.ts';
import { hotkeyOf, isModifier } from './pressed-keys.ts';

const LOOKS = {
  listen: {
    icon: Mic,
    title: 'Talk',
    description: 'Tap it and speak, or hold it for as long as you speak.',
  },
  dictate: {
    icon: PenLine,
    title: 'Dictate',
    description: 'What you say is typed into the window that you are in.',
  },
};

const UNUSABLE =
  "That key can't be part of a hotkey. Use a letter, a number, Space or one of F1 to F12.";
const NO_KEY =
  'No key came with those. If you pressed one, another program has it, so try other keys.';

interface Props {
  name: HotkeyName;
  view: HotkeyView;
  reload: () => Promise<void>;
}

/** Shows a hotkey, and records a new one as the user presses it. */
export function HotkeyRow({ name, view, reload }: Props): JSX.Element {
  const { icon, title, description } = LOOKS[name];
  const { wanted, bound } = view.hotkeys[name];
  const [isRecording, setRecording] = useState(false);
  const [outcome, setOutcome] = useState<Outcome>();
  const button = useRef<HTMLButtonElement>(null);
  /** Holds the last key that went down and hasn't been judged yet. */
  const pressed = useRef<KeyboardEvent | undefined>(undefined);
  const fail = (error: unknown): void => {
    setOutcome(failureOf(error));
  };
  const stop = setRecording.bind(null, false);
  // The hotkeys come back however the recording ends, even when the user leaves the page.
  useEffect(() => {
    if (!isRecording) return undefined;
    return () => void ask('resumeHotkeys', {}).catch(fail);
  }, [isRecording]);

  const start = (): void => {
    pressed.current = undefined;
    setOutcome(undefined);
    ask('pauseHotkeys', {}).then(() => {
      if (document.activeElement === button.current) setRecording(true);
      else void ask('resumeHotkeys', {});
    }, fail);
  };
  const save = async (keys: string): Promise<void> => {
    await ask('setHotkey', { name, keys });
    await reload();
    setOutcome({ text: `The hotkey is now ${keys}.`, failed: false });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const isBare = !event.ctrlKey && !event.altKey && !event.metaKey;
    if (!isRecording || (isBare && event.key === 'Tab')) return;
    event.preventDefault();
    event.stopPropagation();
    if (isBare && event.key === 'Escape') stop();
    else if (!event.repeat && (!pressed.current || !isModifier(event))) pressed.current = event;
  };
  // The keys count when they are let go. If they were grabbed while still held, they would repeat and start a request.
  const onKeyUp = (event: KeyboardEvent): void => {
    if (!isRecording) return;
    event.preventDefault();
    const press = pressed.current;
    pressed.current = undefined;
    if (!press) return;
    const keys = isModifier(press) ? undefined : hotkeyOf(press);
    if (keys) save(keys).catch(fail).finally(stop);
    else fail(isModifier(press) ? NO_KEY : UNUSABLE);
  };

  const shown = bound ?? wanted;
  return (
    <Row
      icon={icon}
      title={title}
      description={isRecording ? 'Press the new keys, or Esc to cancel.' : description}
      keywords="hotkey shortcut keys"
      outcome={outcome}
    >
      {!isSameHotkey(wanted, DEFAULT_HOTKEYS[name]) && (
        <IconButton
          icon={RotateCcw}
          label={`Reset ${title} to ${DEFAULT_HOTKEYS[name]}`}
          onPress={() => {
            button.current?.focus();
            save(DEFAULT_HOTKEYS[name]).catch(fail);
          }}
        />
      )}
      <span class={isRecording ? 'hotkey-keys recording' : 'hotkey-keys'} role="status">
        {isRecording ? 'Press the keys…' : shown.split(/\+(?=.)/).map((key) => <kbd>{key}</kbd>)}
      </span>
      <button
        ref={button}
        class="hotkey-button"
        aria-label={`${isRecording ? 'Cancel' : 'Change'} ${title} hotkey`}
        onClick={isRecording ? stop : start}
        onKeyDown={onKeyDown}
        onKeyUp={onKeyUp}
        onBlur={stop}
      >
        {isRecording ? 'Cancel' : 'Change'}
      </button>
    </Row>
  );
}
