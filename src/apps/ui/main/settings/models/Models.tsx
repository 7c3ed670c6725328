import { LifeBuoy, Pencil } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ModelKind, ModelsView, ModelView } from '../../../../../protocol/window/models.ts';
import { IconButton } from '../../../common/Icon.tsx';
import { PickerRow } from '../../widgets/choice-rows.tsx';
import { Group } from '../../widgets/Group.tsx';
import { Message } from '../../widgets/Message.tsx';
import { Row } from '../../widgets/Row.tsx';
import { ask, useAction, useDaemon } from '../../window-api.ts';
import { useSettings } from '../setting-rows.tsx';
import { DownloadList } from './DownloadList.tsx';
import { DownloadBar, statusOf } from './DownloadRow.tsx';
import { Keys } from './Keys.tsx';
import { MODEL_KINDS } from './model-kinds.ts';
import { ModelDialog } from './ModelDialog.tsx';
import { useDownloads, type Downloads } from './use-downloads.ts';
import { UseButton } from './UseButton.tsx';

interface Props {
  view: ModelsView;
  reload: () => Promise<void>;
}

const ADD_LABELS: Record<ModelKind, string> = {
  claude: 'Add Claude',
  service: 'Add a service',
  server: 'Add a server',
  local: 'Add a local model',
};

const fullTitle = ({ title, description }: ModelView): string => `${title} (${description})`;

export function Models(): JSX.Element {
  const { data: view, outcome, reload } = useDaemon('models', {});
  const [open, setOpen] = useState<{ kind: ModelKind; edited?: ModelView }>();
  const downloads = useDownloads();
  if (!view) return <Message outcome={outcome} />;
  // A local model is fetched as soon as it is picked, so that the next request needn't wait for all of it.
  const fetchIfLocal = async (name: string): Promise<void> => {
    const id = (await ask('models', {})).models.find((model) => model.name === name)?.download;
    if (id) void downloads.start(id);
  };
  const use = async (name: string): Promise<void> => {
    await ask('useModel', { name });
    await Promise.all([reload(), fetchIfLocal(name)]);
  };
  return (
    <>
      <Group
        title="Your models"
        description="The model does the thinking. Timers and other instant commands work without one."
      >
        {view.models.map((model) => (
          <ModelRow
            key={model.name}
            model={model}
            isInUse={model.name === view.current}
            downloads={downloads}
            onUse={use.bind(null, model.name)}
            onEdit={setOpen.bind(null, { kind: model.kind, edited: model })}
          />
        ))}
      </Group>
      <Fallback view={view} reload={reload} />
      <Group title="Add a model">
        {(Object.keys(MODEL_KINDS) as ModelKind[]).map((kind) => (
          <Row {...MODEL_KINDS[kind]}>
            <button onClick={setOpen.bind(null, { kind })}>{ADD_LABELS[kind]}</button>
          </Row>
        ))}
      </Group>
      <Keys view={view} reload={reload} />
      <DownloadList downloads={downloads} />
      {open && (
        <ModelDialog
          {...open}
          title={open.edited?.title ?? ADD_LABELS[open.kind]}
          view={view}
          reload={reload}
          onSaved={fetchIfLocal}
          onClose={setOpen.bind(null, undefined)}
        />
      )}
    </>
  );
}

interface RowProps {
  model: ModelView;
  isInUse: boolean;
  downloads: Downloads;
  onUse: () => Promise<void>;
  onEdit: () => void;
}

function ModelRow({ model, isInUse, downloads, onUse, onEdit }: RowProps): JSX.Element {
  const { name, kind, title, description, key } = model;
  const { outcome, act } = useAction();
  const missing = downloads.all.find(
    ({ id, state }) => id === model.download && state !== 'installed',
  );
  return (
    <Row
      icon={MODEL_KINDS[kind].icon}
      title={title}
      description={missing ? `${description} · ${statusOf(missing)}` : description}
      keywords={name}
      outcome={outcome ?? (missing && downloads.failures[missing.id])}
      below={missing?.state === 'downloading' && <DownloadBar model={missing} />}
    >
      {key && !key.place && <span class="badge warn">No key</span>}
      <UseButton of={fullTitle(model)} isInUse={isInUse} onPress={act(onUse)} />
      <IconButton icon={Pencil} label={`Edit ${fullTitle(model)}`} onPress={onEdit} />
    </Row>
  );
}

/** There is a row for each fallback in the settings, or one row to choose the first. */
function Fallback({ view: { models, current, fallback }, reload }: Props): JSX.Element | null {
  const { set } = useSettings();
  if (models.length < 2) return null;
  const choose = async (at: number, name: string): Promise<void> => {
    const names = [...new Set(fallback.toSpliced(at, 1, name))].filter(Boolean);
    await set('fallback', names.length > 0 ? names : undefined);
    await reload();
  };
  return (
    <Group>
      {(fallback.length > 0 ? fallback : ['']).map((value, at) => (
        <PickerRow
          icon={LifeBuoy}
          title={at === 0 ? 'Fallback' : `Fallback ${at + 1}`}
          description={
            at === 0
              ? "It answers when your model can't be reached."
              : 'It answers when the one above is down too.'
          }
          value={value}
          options={[
            { value: '', label: 'None' },
            ...models
              .filter(({ name }) => name !== current || name === value)
              .map((model) => ({ value: model.name, label: fullTitle(model) })),
          ]}
          onChange={(name) => choose(at, name)}
        />
      ))}
    </Group>
  );
}
