import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { CalendarForm, CalendarSource } from '../../../../../protocol/window/calendars.ts';
import { bridge } from '../../../common/bridge.ts';
import { PickerRow } from '../../widgets/choice-rows.tsx';
import { Group } from '../../widgets/Group.tsx';
import { InputRow } from '../../widgets/text-rows.tsx';
import { ask, askWith } from '../../window-api.ts';
import { FormDialog } from '../forms/FormDialog.tsx';
import { useStorageNote } from '../forms/parts.tsx';
import { useForm, type Form } from '../forms/use-form.ts';

const KINDS = [
  { value: 'account', label: 'An account (CalDAV)' },
  { value: 'subscription', label: 'A subscription' },
  { value: 'file', label: 'A file on this computer' },
];
const ABOUT_KIND: Record<CalendarForm['kind'], string> = {
  account: 'For Nextcloud, Fastmail and other calendar servers.',
  subscription: 'For Google, Outlook or public holidays. It can only be read.',
  file: 'An .ics file, or a folder of them.',
};
const EMPTY: CalendarForm = { kind: 'account', address: '', user: '', password: '' };

interface Props {
  source: CalendarSource | undefined;
  onSaved: () => Promise<unknown>;
  onClose: () => void;
}

export function CalendarDialog({ source, onSaved, onClose }: Props): JSX.Element {
  const form = useForm<CalendarForm>(
    `calendar ${source?.id ?? 'new'}`,
    () => source?.form ?? EMPTY,
  );
  const { kind } = form.values;
  const storageNote = useStorageNote('It is');
  return (
    <FormDialog
      title={source ? `Edit ${source.title}` : 'Add a calendar'}
      label={source ? 'Save' : 'Add'}
      form={form}
      test={(values, signal) => askWith('testCalendar', values, { signal })}
      save={(values) => ask('saveCalendar', values)}
      onSaved={onSaved}
      onClose={onClose}
    >
      <Group>
        {!source && (
          <PickerRow
            title="Kind"
            description={ABOUT_KIND[kind]}
            options={KINDS}
            value={kind}
            onChange={(value) => {
              form.change({ kind: value as CalendarForm['kind'] });
              return undefined;
            }}
          />
        )}
        {kind === 'account' && (
          <>
            <InputRow
              title="Server address"
              description="Its calendars are found for you."
              placeholder="cloud.example.org"
              {...form.input('address')}
            />
            <InputRow title="User name" {...form.input('user')} />
            <InputRow
              title="Password"
              kind="password"
              description={`Use an app password if you can. ${storageNote}`}
              placeholder={source?.hasPassword ? 'Saved' : undefined}
              {...form.input('password')}
            />
          </>
        )}
        {kind === 'subscription' && (
          <InputRow
            title="Subscription address"
            description={`Copy the iCal or ICS link from the calendar's sharing settings.`}
            placeholder={source ? 'Saved' : 'https://example.org/club.ics'}
            {...form.input('address')}
          />
        )}
        {kind === 'file' && <FileRow form={form} />}
      </Group>
    </FormDialog>
  );
}

function FileRow({ form }: { form: Form<CalendarForm> }): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <InputRow title="File" placeholder="~/Documents/club.ics" {...form.input('address')}>
      <button type="button" onClick={() => chooser.current?.click()}>
        Choose…
      </button>
      <input
        ref={chooser}
        type="file"
        accept=".ics,text/calendar"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) form.change({ address: bridge().pathOf(file) });
        }}
      />
    </InputRow>
  );
}
