import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { USUAL_TIMETABLE } from '../../../../protocol/timetable.ts';
import type {
  RoutineFaults,
  RoutineFields,
  RoutineList,
} from '../../../../protocol/window/routines.ts';
import { useOwnName } from '../assistant-state.ts';
import { PickerRow } from '../widgets/choice-rows.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { useDraft } from '../widgets/drafts.ts';
import { Group } from '../widgets/Group.tsx';
import { Message } from '../widgets/Message.tsx';
import { InputRow } from '../widgets/text-rows.tsx';
import { ask, useDaemon, type Outcome } from '../window-api.ts';
import { FolderRows } from './FolderRows.tsx';
import { TimetableRows } from './TimetableRows.tsx';

export interface OpenRoutine {
  name: string;
  folder: string;
  /** Says its saved schedule in words. */
  when: string;
  saved: RoutineFields;
}

/** Holds only what the user has changed, so that saving leaves the rest as it is written. */
interface Draft {
  changed: Partial<RoutineFields>;
  folder?: string;
  typedFolder?: string;
}

const BLANK: RoutineFields = {
  title: '',
  instructions: '',
  timetable: USUAL_TIMETABLE,
  profile: 'blue-briefing',
  reads: [],
};

interface Props {
  list: RoutineList;
  /** With none, the form makes a new routine. */
  routine: OpenRoutine | undefined;
  reload: () => Promise<void>;
  onClose: () => void;
}

export function RoutineDialog({ list, routine, reload, onClose }: Props): JSX.Element {
  const [draft, setDraft] = useDraft<Draft>(
    routine ? `routine ${routine.folder} ${routine.name}` : 'new routine',
  );
  const [refused, setRefused] = useState<RoutineFaults>({});
  const [isDeleting, setIsDeleting] = useState(false);
  const withName = useOwnName();
  const body = useRef<HTMLDivElement>(null);
  const fields = { ...(routine?.saved ?? BLANK), ...draft?.changed };
  const workspace = list.folders[0]?.path ?? '';
  const chosenFolder = list.folders.find(({ path }) => path === draft?.folder)?.path;
  const folder = routine?.folder ?? chosenFolder ?? workspace;
  const shownFolder = list.folders.find(({ path }) => path === folder)?.shown ?? folder;

  const changed = { ...(routine ? draft?.changed : fields) };
  if (draft?.typedFolder?.trim()) changed.reads = [...fields.reads, draft.typedFolder.trim()];
  if (folder !== workspace) delete changed.reads;
  const form = { folder, name: routine?.name, changed };
  const { timetable, profile, reads } = changed;
  const preview = useDaemon('previewRoutine', { ...form, changed: { timetable, profile, reads } });

  const keep = (next: Partial<Draft>): void => {
    setDraft({ changed: {}, ...draft, ...next });
  };
  const change =
    <Field extends keyof RoutineFields>(field: Field) =>
    (value: RoutineFields[Field]): undefined => {
      keep({ changed: { ...draft?.changed, [field]: value } });
    };
  // A refused field shows its message until the user changes it.
  const refusedForm = useRef(changed);
  const faultOf = (field: keyof RoutineFields): Outcome | undefined => {
    const isSame = JSON.stringify(refusedForm.current[field]) === JSON.stringify(changed[field]);
    const text = field === 'timetable' ? preview.data?.faults.timetable : isSame && refused[field];
    return text ? { text, failed: true } : undefined;
  };
  useEffect(() => {
    const row = body.current?.querySelector('.failed')?.closest('li');
    row?.querySelector<HTMLElement>('input, textarea, button')?.focus();
  }, [refused]);

  const save = async (): Promise<boolean> => {
    const faults = await ask('saveRoutine', form);
    refusedForm.current = changed;
    setRefused(faults);
    if (Object.keys(faults).length > 0) return false;
    await reload();
    setDraft(undefined);
    return true;
  };
  const remove = async ({ name }: OpenRoutine): Promise<void> => {
    await ask('deleteRoutine', { name, folder });
    setDraft(undefined);
    onClose();
    await reload();
  };

  return (
    <>
      <Dialog
        title={routine ? 'Edit routine' : 'New routine'}
        label="Save"
        onSubmit={save}
        onClose={onClose}
        actions={
          <>
            {routine && (
              <button type="button" class="danger" onClick={setIsDeleting.bind(null, true)}>
                Delete
              </button>
            )}
            {draft && (
              <button
                type="button"
                class="plain"
                onClick={() => {
                  setDraft(undefined);
                  setRefused({});
                  body.current?.querySelector('input')?.focus();
                }}
              >
                Discard changes
              </button>
            )}
          </>
        }
      >
        <div class="routine-form" ref={body}>
          <Group>
            <InputRow
              title="Name"
              placeholder="Morning briefing"
              value={fields.title}
              outcome={faultOf('title')}
              onInput={change('title')}
            />
            <InputRow
              kind="lines"
              title="What to do"
              placeholder="Tell me the weather and what’s on my calendar."
              value={fields.instructions}
              outcome={faultOf('instructions')}
              onInput={change('instructions')}
            />
          </Group>
          <Group>
            <TimetableRows
              timetable={fields.timetable}
              handWritten={routine?.saved.timetable === null ? routine.when : undefined}
              preview={preview.data}
              fault={faultOf('timetable')}
              onChange={change('timetable')}
            />
          </Group>
          <Group>
            <PickerRow
              title="Access"
              description={`Its folder is ${shownFolder}.`}
              value={fields.profile}
              options={list.profiles}
              onChange={change('profile')}
            />
            {preview.data && (
              <li class="boxed-row routine-summary">{withName(preview.data.reach)}</li>
            )}
            {!routine && list.folders.length > 1 && (
              <PickerRow
                title="Works in"
                value={folder}
                options={list.folders.map(({ path, shown }) => ({
                  value: path,
                  label: path === workspace ? withName('Jarvis’s own folder') : shown,
                }))}
                onChange={(path) => {
                  keep({ folder: path });
                  return undefined;
                }}
              />
            )}
            {folder === workspace && (
              <FolderRows
                offered={[...list.usualFolders, ...(routine?.saved.reads ?? [])]}
                chosen={fields.reads}
                typed={draft?.typedFolder ?? ''}
                fault={faultOf('reads')}
                onChoose={change('reads')}
                onType={(typedFolder) => {
                  keep({ typedFolder });
                }}
              />
            )}
          </Group>
          <Message outcome={preview.outcome} />
        </div>
      </Dialog>
      {routine && isDeleting && (
        <Dialog
          title={`Delete “${routine.saved.title}”?`}
          label="Delete routine"
          isDangerous
          onSubmit={() => remove(routine)}
          onClose={setIsDeleting.bind(null, false)}
        >
          <p>It will no longer run. Its past results stay on this page.</p>
        </Dialog>
      )}
    </>
  );
}
