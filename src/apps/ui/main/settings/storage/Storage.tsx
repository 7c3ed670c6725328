import { Download, Trash2 } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useAssistant } from '../../assistant-state.ts';
import { Dialog } from '../../widgets/Dialog.tsx';
import { Group } from '../../widgets/Group.tsx';
import { Message } from '../../widgets/Message.tsx';
import { useIsSearching } from '../../widgets/row-search.ts';
import { ButtonRow, Row } from '../../widgets/Row.tsx';
import { ask, useDaemon } from '../../window-api.ts';
import { Keeping } from './Keeping.tsx';
import { Space } from './Space.tsx';

export function Storage(): JSX.Element {
  // Measuring goes through every file, which a search mustn't set off.
  const notMeasured = (): Promise<void> => Promise.resolve();
  return (
    <>
      {useIsSearching() ? (
        <>
          <Space used={undefined} onChanged={notMeasured} />
          <Keeping onChanged={notMeasured} />
        </>
      ) : (
        <Measured />
      )}
      <YourData />
    </>
  );
}

function Measured(): JSX.Element {
  const { data, outcome, reload } = useDaemon('spaceUsed', {});
  return (
    <>
      <Message outcome={outcome} />
      <Space used={data} onChanged={reload} />
      <Keeping onChanged={reload} />
    </>
  );
}

function YourData(): JSX.Element {
  const { name } = useAssistant();
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <Group title="Your data">
        <ButtonRow
          icon={Download}
          title="Export your data"
          description="Copies everything except your keys to a new folder in your home folder."
          keywords="backup"
          label="Export"
          busyLabel="Exporting…"
          onPress={async () => `Exported to ${await ask('exportData', {})}`}
        />
        <Row
          icon={Trash2}
          title="Erase everything"
          description="Deletes your conversations, memory, settings and keys."
          keywords="reset"
        >
          <button class="danger" onClick={setIsAsking.bind(null, true)}>
            Erase…
          </button>
        </Row>
      </Group>
      {isAsking && (
        <Dialog
          title="Erase everything?"
          label="Erase everything"
          busyLabel="Erasing…"
          isDangerous
          onSubmit={() => ask('eraseData', {})}
          onClose={setIsAsking.bind(null, false)}
        >
          <p>
            Your conversations, memory, routines, timers, undo copies, settings and keys are deleted
            for good, and {name} quits. The downloaded models and your own documents stay.
          </p>
        </Dialog>
      )}
    </>
  );
}
