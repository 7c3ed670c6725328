import { Check, CircleAlert, CircleDashed, TriangleAlert } from 'lucide';
import type { JSX } from 'preact';
import type { FindingRow, Repair } from '../../../../../protocol/window/doctor.ts';
import { CopyButton } from '../../../common/CopyButton.tsx';
import { Icon } from '../../../common/Icon.tsx';
import { useOwnName } from '../../assistant-state.ts';
import { useNavigation } from '../../navigation.ts';
import { Message } from '../../widgets/Message.tsx';
import { ask, useAction } from '../../window-api.ts';

const MARKS = { ok: Check, warning: TriangleAlert, failed: CircleAlert, waiting: CircleDashed };
const REPAIRS: Record<Repair, [label: string, busyLabel?: string]> = {
  download: ['Download', 'Downloading…'],
  unmute: ['Unmute'],
  launcher: ['Add to the menu'],
  'ask for keys': ['Ask again'],
  'bind in GNOME': ['Add to GNOME’s shortcuts'],
};

const RULED_OUT =
  'Not checked, since your choice for “Data may go to”, under Privacy, rules it out.';
/** In the other checks, "Jarvis" is the name in the desktop's menu, or a part of what a server said. */
const ABOUT_THE_ASSISTANT = [
  'audio',
  'microphone',
  'models',
  'bus',
  'hotkeys',
  'tray',
  'lock',
  'sandbox',
  'electron',
];

interface Props {
  row: FindingRow;
  onTry: () => Promise<void>;
  onRepaired: () => void;
}

export function Finding({ row, onTry, onRepaired }: Props): JSX.Element {
  const { finding, title, advice, command, repair, waitsForButton, isRuledOut, page } = row;
  const withName = useOwnName();
  const detail = ABOUT_THE_ASSISTANT.includes(finding.check)
    ? withName(finding.detail)
    : finding.detail;
  const { go } = useNavigation();
  const { outcome, busy, act } = useAction();
  const mark = waitsForButton || isRuledOut ? 'waiting' : finding.status;
  const [label, busyLabel = label] = repair ? REPAIRS[repair] : ['Try it', 'Trying…'];
  const press = act(() => (repair ? ask('repair', { repair }).then(onRepaired) : onTry()));
  return (
    <li class={`boxed-row has-icon finding finding-${mark}`}>
      <div class="row-line">
        <div class="row-text">
          <Icon of={MARKS[mark]} />
          <div class="grow">
            <h3>{title}</h3>
            <p class="quiet">{isRuledOut ? RULED_OUT : detail}</p>
            {advice && <p class="finding-advice">{advice}</p>}
          </div>
        </div>
        {(waitsForButton || (repair ?? page)) && (
          <div class="row-controls">
            {page && (
              <button aria-description={title} onClick={go.bind(null, { page })}>
                Open settings
              </button>
            )}
            {(waitsForButton || repair) && (
              <button
                class={repair && 'primary'}
                aria-description={title}
                aria-disabled={busy}
                onClick={busy ? undefined : press}
              >
                {busy ? busyLabel : label}
              </button>
            )}
          </div>
        )}
      </div>
      {command && (
        <div class="row-below finding-command">
          <pre class="grow">{command}</pre>
          <CopyButton text={command} label="Copy" />
        </div>
      )}
      <Message outcome={busy ? undefined : outcome} />
    </li>
  );
}
