import { CalendarDays, CalendarPlus, Cloud, FileText, Monitor, Plus, Rss, Timer } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { WindowOutput } from '../../../../../protocol/window-api.ts';
import type { CalendarSource, SourceContents } from '../../../../../protocol/window/calendars.ts';
import { Icon } from '../../../common/Icon.tsx';
import { useAssistant } from '../../assistant-state.ts';
import { Group } from '../../widgets/Group.tsx';
import { Message } from '../../widgets/Message.tsx';
import { useIsSearching } from '../../widgets/row-search.ts';
import { Row } from '../../widgets/Row.tsx';
import { ask, askWith, useAction, useDaemon } from '../../window-api.ts';
import { ItemButtons, RemoveDialog } from '../forms/parts.tsx';
import { textOfTest } from '../forms/TestRow.tsx';
import { SettingPicker, SettingSwitch, SettingText, useSettings } from '../setting-rows.tsx';
import { CalendarDialog } from './CalendarDialog.tsx';

const ICONS = { account: Cloud, subscription: Rss, file: FileText };
const ADD_TO = 'events.add_to';

type Contents = WindowOutput<'calendarContents'>;
type Open = { to: 'edit'; source?: CalendarSource } | { to: 'remove'; source: CalendarSource };

const writableIn = (contents: SourceContents[]): string[] =>
  contents.flatMap(({ calendars }) =>
    calendars.filter((one) => one.isWritable).map(({ name }) => name),
  );

/** This asks the servers, so it happens once for each change and never during a search. */
function useContents(changes: number): Contents | undefined {
  const isSearching = useIsSearching();
  const [contents, setContents] = useState<Contents>();
  useEffect(() => {
    const left = new AbortController();
    // The list still works without the calendars' names, and "Test" says what is wrong.
    if (!isSearching)
      askWith('calendarContents', {}, { signal: left.signal }).then(setContents, () => undefined);
    return left.abort.bind(left, undefined);
  }, [changes, isSearching]);
  return contents;
}

export function Calendars(): JSX.Element {
  const { view, set } = useSettings();
  const assistant = useAssistant();
  const { data, outcome, reload } = useDaemon('calendarSources', {});
  const [open, show] = useState<Open>();
  const close = show.bind(null, undefined);
  const [changes, setChanges] = useState(0);
  const { contents = [], ownName } = useContents(changes) ?? {};
  const refresh = (): Promise<void> => {
    setChanges(changes + 1);
    return reload();
  };
  const remove = async ({ id }: CalendarSource): Promise<void> => {
    await ask('removeCalendar', { id });
    // New events can't go on going to a calendar that is gone.
    const has = (some: SourceContents[]): boolean =>
      writableIn(some).includes(String(view.values[ADD_TO]));
    if (has(contents) && !has(contents.filter((one) => one.id !== id)))
      await set(ADD_TO, undefined);
    await refresh();
  };
  const targets = [...new Set(writableIn(contents))]
    .filter((name) => name !== ownName)
    .map((name) => ({ value: name, label: name }));
  const own = ownName ? [{ value: ownName, label: `${assistant.name} (on this computer)` }] : [];
  return (
    <>
      <Message outcome={outcome} />
      <Group
        title="Your calendars"
        actions={
          <button onClick={show.bind(null, { to: 'edit' })}>
            <Icon of={Plus} />
            Add a calendar
          </button>
        }
      >
        {data?.sources.length === 0 && (
          <Row
            icon={CalendarDays}
            title="No calendars added yet"
            description="Until you add one, new events are kept on this computer."
          />
        )}
        {data?.sources.map((source) => (
          <SourceRow
            key={`${source.id} ${changes}`}
            source={source}
            contents={contents.find(({ id }) => id === source.id)}
            onOpen={show}
          />
        ))}
      </Group>
      <Group title="From your desktop">
        <SettingSwitch
          path="events.evolution"
          icon={Monitor}
          title="Read the calendars of GNOME and Evolution"
          description={
            data?.fromDesktop.length === 0
              ? 'None were found on this computer.'
              : 'These can be read, but not changed.'
          }
        />
        {view.values['events.evolution'] === true &&
          data?.fromDesktop.map((name) => <Row icon={CalendarDays} title={name} />)}
      </Group>
      <Group title="New events">
        <SettingPicker
          path={ADD_TO}
          icon={CalendarPlus}
          title="Add new events to"
          options={[{ value: '', label: 'Automatic' }, ...targets, ...own]}
        />
        <SettingText
          path="events.minutes"
          kind="number"
          icon={Timer}
          title="Usual length"
          description="An event lasts this long unless you say otherwise."
        >
          <span class="quiet">minutes</span>
        </SettingText>
      </Group>
      {open?.to === 'edit' && (
        <CalendarDialog source={open.source} onSaved={refresh} onClose={close} />
      )}
      {open?.to === 'remove' && (
        <RemoveDialog name={open.source.title} onRemove={() => remove(open.source)} onClose={close}>
          {open.source.hasPassword && 'Its password is deleted from this computer. '}
          Its events are no longer read, and none of them is deleted.
        </RemoveDialog>
      )}
    </>
  );
}

interface SourceProps {
  source: CalendarSource;
  contents: SourceContents | undefined;
  onOpen: (open: Open) => void;
}

function SourceRow({ source, contents, onOpen }: SourceProps): JSX.Element {
  const { title, form } = source;
  const { outcome, busy, act } = useAction();
  const names = contents?.calendars.map(({ name }) => name).join(', ');
  const description = {
    account: [form.user, names].filter(Boolean).join(' · '),
    subscription: 'A subscription, which can only be read',
    file: form.address,
  }[form.kind];
  const problem = contents?.problem ? { text: contents.problem, failed: true } : undefined;
  return (
    <Row
      icon={ICONS[form.kind]}
      title={title}
      description={description}
      outcome={busy ? undefined : (outcome ?? problem)}
    >
      <button
        aria-label={busy ? undefined : `Test ${title}`}
        aria-disabled={busy}
        onClick={busy ? undefined : act(() => ask('testCalendar', form).then(textOfTest))}
      >
        {busy ? 'Testing…' : 'Test'}
      </button>
      <ItemButtons
        name={title}
        onEdit={onOpen.bind(null, { to: 'edit', source })}
        onRemove={onOpen.bind(null, { to: 'remove', source })}
      />
    </Row>
  );
}
