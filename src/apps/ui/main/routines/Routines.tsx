import { CalendarClock, Pencil, Play, Plus, Square } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { titleOfRoutine } from '../../../../protocol/routine-names.ts';
import type { RoutineRow } from '../../../../protocol/routines.ts';
import type { RoutineFields } from '../../../../protocol/window/routines.ts';
import { Icon, IconButton } from '../../common/Icon.tsx';
import { sayMoment } from '../../common/day-names.ts';
import { Switch } from '../widgets/choice-rows.tsx';
import { Group } from '../widgets/Group.tsx';
import { Message, Problems } from '../widgets/Message.tsx';
import { EmptyState, Page } from '../widgets/Page.tsx';
import { Row } from '../widgets/Row.tsx';
import { ask, useAction, useDaemon } from '../window-api.ts';
import { Results } from './Results.tsx';
import { RoutineDialog, type OpenRoutine } from './RoutineDialog.tsx';

export function Routines(): JSX.Element {
  const { data, outcome, reload } = useDaemon('routines', {});
  const [open, setOpen] = useState<OpenRoutine | 'new'>();
  const newButton = (kind?: string): JSX.Element => (
    <button class={kind} onClick={setOpen.bind(null, 'new')}>
      <Icon of={Plus} />
      New routine
    </button>
  );
  return (
    <Page title="Routines" actions={newButton()}>
      <Message outcome={outcome} />
      <Problems problems={data?.problems} />
      {data?.routines.length === 0 && (
        <EmptyState icon={CalendarClock} title="No routines">
          <p>
            A routine is a task that runs by itself. Make one here, or say “Every weekday at seven,
            tell me the weather and what’s on my calendar”.
          </p>
          {newButton('primary')}
        </EmptyState>
      )}
      {data?.folders.map(({ path, shown }, at) => {
        const routines = data.routines.filter(({ folder }) => folder === path);
        if (routines.length === 0) return null;
        return (
          <Group key={path} title={at === 0 ? 'Your routines' : `From the project ${shown}`}>
            {routines.map((routine) => (
              <RoutineLine
                key={routine.name}
                routine={routine}
                isRunning={data.runs.some(
                  (run) =>
                    run.outcome === 'running' && run.folder === path && run.name === routine.name,
                )}
                reload={reload}
                onEdit={(saved) => {
                  setOpen({ name: routine.name, folder: path, when: routine.when, saved });
                }}
              />
            ))}
          </Group>
        );
      })}
      {data && <Results runs={data.runs} folders={data.folders} />}
      {data && open && (
        <RoutineDialog
          list={data}
          routine={open === 'new' ? undefined : open}
          reload={reload}
          onClose={setOpen.bind(null, undefined)}
        />
      )}
    </Page>
  );
}

interface LineProps {
  routine: RoutineRow;
  isRunning: boolean;
  reload: () => Promise<void>;
  onEdit: (saved: RoutineFields) => void;
}

function RoutineLine({ routine, isRunning, reload, onEdit }: LineProps): JSX.Element {
  const { name, folder, when, reach, reads, enabled, nextAt } = routine;
  const [named, title] = [{ name, folder }, titleOfRoutine(name)];
  const { outcome, act } = useAction(() => void reload());
  const [isStarted, setIsStarted] = useState(false);
  const [chosen, setChosen] = useState<boolean>();
  const run = act(async () => {
    setIsStarted(true);
    await ask('runRoutine', named).finally(setIsStarted.bind(null, false));
  });
  const enable = act(async (on: boolean) => {
    setChosen(on);
    await ask('enableRoutine', { ...named, on })
      .then(reload)
      .finally(setChosen.bind(null, undefined));
  });
  const isBusy = isRunning || isStarted;
  const state = isBusy ? 'Running…' : nextAt === null ? 'Paused' : `Next run ${sayMoment(nextAt)}`;
  return (
    <Row
      title={title}
      outcome={outcome}
      description={
        <>
          <p>{`${when} · ${reach}`}</p>
          {reads.length > 0 && <p>Also reads {reads.join(', ')}</p>}
          <p class={isBusy ? 'routine-running' : undefined}>{state}</p>
        </>
      }
    >
      {(enabled || isBusy) && (
        <button
          class="plain"
          aria-label={`${isBusy ? 'Stop' : 'Run now'}: ${title}`}
          onClick={isBusy ? act(() => ask('stopRoutine', named)) : run}
        >
          <Icon of={isBusy ? Square : Play} />
          {isBusy ? 'Stop' : 'Run now'}
        </button>
      )}
      <IconButton
        icon={Pencil}
        label={`Edit ${title}`}
        onPress={act(() => ask('routineFields', named).then(onEdit))}
      />
      <Switch label={`Run ${title} on schedule`} on={chosen ?? enabled} onChange={enable} />
    </Row>
  );
}
