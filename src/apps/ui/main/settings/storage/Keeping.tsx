import { CalendarClock, FileClock } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CleanUpEnding } from '../../../../../protocol/window/storage.ts';
import { useAssistant, useOwnName } from '../../assistant-state.ts';
import { PickerRow } from '../../widgets/choice-rows.tsx';
import { Dialog } from '../../widgets/Dialog.tsx';
import { Group } from '../../widgets/Group.tsx';
import { Message } from '../../widgets/Message.tsx';
import type { RowText } from '../../widgets/Row.tsx';
import { ask, useAction, useDaemon } from '../../window-api.ts';
import { useSettings } from '../setting-rows.tsx';
import { saySize } from './sizes.ts';

type Kind = 'history' | 'undoCopies';
interface Choice {
  kind: Kind;
  days: number;
}

const PATHS = { history: 'storage.keep_history_days', undoCopies: 'storage.keep_undo_days' };
const ROWS: Record<Kind, RowText> = {
  history: {
    icon: CalendarClock,
    title: 'Keep history',
    description: 'Counted from a conversation’s last message. Saved memories stay.',
  },
  undoCopies: {
    icon: FileClock,
    title: 'Keep undo copies',
    description: 'An edit to a file can be undone only while its copy is kept.',
  },
};
const PERIODS = new Map([
  [1826, '5 years'],
  [365, '1 year'],
  [183, '6 months'],
  [92, '3 months'],
  [30, '30 days'],
  [7, '7 days'],
]);
const ENDINGS: Record<CleanUpEnding, string> = {
  done: 'Everything older has been removed.',
  postponed: 'Jarvis is at work, and will remove what is older once it has finished.',
  'shrinks at next start':
    'Everything older has been removed. The space comes back the next time that Jarvis starts.',
};

const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString()} ${count === 1 ? one : many}`;
const periodOf = (days: number): string => PERIODS.get(days) ?? counted(days, 'day');

/** Sets how long things are kept. A shorter time applies only after the user has seen what it removes. */
export function Keeping({ onChanged }: { onChanged: () => Promise<void> }): JSX.Element {
  const { view, set } = useSettings();
  const withName = useOwnName();
  const [asked, setAsked] = useState<Choice>();
  const { outcome, busy, act } = useAction(() => void onChanged());
  const cleanUp = act(async () => withName(ENDINGS[await ask('cleanUp', {})]));

  const picker = (kind: Kind): JSX.Element => {
    const saved = Number(view.values[PATHS[kind]] ?? Infinity);
    const all = [...new Set([Infinity, saved, ...PERIODS.keys()])].sort((a, b) => b - a);
    const choose = (value: string): Promise<void> | undefined => {
      const days = Number(value);
      if (days >= saved) return set(PATHS[kind], days === Infinity ? undefined : days);
      setAsked({ kind, days });
      return undefined;
    };
    return (
      <PickerRow
        {...ROWS[kind]}
        keywords="delete remove old retention"
        value={String(asked?.kind === kind ? asked.days : saved)}
        options={all.map((days) => ({
          value: String(days),
          label: days === Infinity ? 'For ever' : `For ${periodOf(days)}`,
        }))}
        onChange={choose}
      />
    );
  };
  return (
    <div class="storage-keeping">
      <Group title="Old data" description="Nothing is removed unless you choose a time here.">
        {picker('history')}
        {picker('undoCopies')}
      </Group>
      <Message outcome={busy ? { text: 'Removing what is older…', failed: false } : outcome} />
      {asked && (
        <Question
          {...asked}
          onAgree={() => set(PATHS[asked.kind], asked.days).then(cleanUp)}
          onClose={setAsked.bind(null, undefined)}
        />
      )}
    </div>
  );
}

interface QuestionProps extends Choice {
  onAgree: () => Promise<void>;
  onClose: () => void;
}

function Question({ kind, days, onAgree, onClose }: QuestionProps): JSX.Element {
  const { name } = useAssistant();
  const { data, outcome } = useDaemon(kind === 'history' ? 'oldHistory' : 'oldUndoCopies', {
    days,
  });
  const what = kind === 'history' ? 'history' : 'undo copies';
  const whatGoesNow = (): string => {
    if (!data) return outcome ? '' : 'Counting what is older…';
    if (Object.values(data).every((count) => count === 0)) return 'Nothing is that old yet.';
    if ('copies' in data)
      return `This removes ${counted(data.copies, 'undo copy', 'undo copies')} now, and frees ${saySize(data.bytes)}.`;
    const parts = [
      data.conversations > 0 && counted(data.conversations, 'conversation'),
      data.calls > 0 && `${counted(data.calls, 'line')} of Activity`,
    ];
    return `This removes ${parts.filter(Boolean).join(' and ')} now.`;
  };
  return (
    <Dialog
      title={`Keep ${what} for ${periodOf(days)}?`}
      label={`Remove older ${what}`}
      isDangerous
      // Nobody can agree to what they haven't been shown.
      onSubmit={() => (data ? onAgree() : Promise.resolve(false))}
      onClose={onClose}
    >
      <p role="status">
        <b>{whatGoesNow()}</b>
      </p>
      <Message outcome={outcome} />
      <p>
        From now on, {name} removes {what} older than {periodOf(days)} for good.{' '}
        {kind === 'history'
          ? 'It can no longer recall what was said there. Your saved memories and the conversation that you are having stay.'
          : 'Those edits can then no longer be undone. Your files stay as they are.'}
      </p>
    </Dialog>
  );
}
