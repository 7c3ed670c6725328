import type { JSX } from 'preact';
import { Link } from '../../../common/Link.tsx';
import { PickerRow } from '../../widgets/choice-rows.tsx';
import { Group } from '../../widgets/Group.tsx';
import { ButtonRow, Row } from '../../widgets/Row.tsx';
import { InputRow } from '../../widgets/text-rows.tsx';
import type { Outcome } from '../../window-api.ts';
import { DownloadRow } from './DownloadRow.tsx';
import { keyStorageNote } from './model-kinds.ts';
import { sizeText, useDownloads } from './use-downloads.ts';
import type { ModelFormState } from './use-model-form.ts';

interface Props {
  state: ModelFormState;
}

const AUTOMATIC = { value: '', label: 'Automatic' };

const asOutcome = (text: string | undefined): Outcome | undefined =>
  text === undefined ? undefined : { text, failed: true };

/** Draws the rows of a model's form. Whatever is around them has the button that saves it. */
export function ModelFields({ state }: Props): JSX.Element {
  return (
    <div class="model-form">
      <Group>
        {state.kind === 'local' ? <LocalRows state={state} /> : <RemoteRows state={state} />}
      </Group>
    </div>
  );
}

function LocalRows({ state: { form, change } }: Props): JSX.Element {
  const downloads = useDownloads();
  const models = downloads.all.filter(({ kind }) => kind === 'language');
  const shown = models.find(({ id, isAutomatic }) =>
    form.model ? id === form.model : isAutomatic,
  );
  const options = models.map(({ id, title, bytes }) => ({
    value: id,
    label: `${title} (${sizeText(bytes)})`,
  }));
  return (
    <>
      <PickerRow
        title="Model"
        description="Larger models answer better, and more slowly. Automatic takes the best one that fits."
        value={form.model}
        options={[AUTOMATIC, ...options]}
        onChange={(model) => {
          change({ model });
          return undefined;
        }}
      />
      {shown && <DownloadRow model={shown} downloads={downloads} />}
    </>
  );
}

function RemoteRows({ state }: Props): JSX.Element {
  const { kind, form, providers, provider, faults, offered, change, test } = state;
  const connect = async (): Promise<string | undefined> => {
    const models = await test();
    if (!models) return undefined;
    if (models.length === 0) return 'Connected, but it lists no models.';
    return `Connected. It offers ${models.length === 1 ? 'one model' : `${models.length} models`}.`;
  };
  return (
    <>
      {providers.length > 1 && (
        <PickerRow
          title={kind === 'server' ? 'Kind of server' : 'Service'}
          value={form.provider}
          options={providers.map(({ name, label }) => ({ value: name, label }))}
          // A key that was typed for one service must never go to another.
          onChange={(name) => {
            change({ provider: name, ...(kind === 'service' && { key: '', model: '' }) });
            return undefined;
          }}
        />
      )}
      {kind === 'server' && (
        <InputRow
          title="Address"
          description={provider?.address && 'Leave it empty for the usual one.'}
          placeholder={provider?.address ?? 'http://192.168.1.20:8080'}
          value={form.url}
          outcome={asOutcome(faults.url)}
          onInput={(url) => {
            change({ url });
          }}
        />
      )}
      <KeyRow state={state} />
      <ButtonRow
        // The result of a test says nothing about another address or key.
        key={[form.provider, form.url, form.key].join()}
        title="Connection"
        description="The test also fetches the list of models."
        label="Test connection"
        busyLabel="Testing…"
        onPress={connect}
      />
      {offered?.length ? (
        <PickerRow
          title="Model"
          value={form.model}
          options={[AUTOMATIC, ...offered.map(({ id, title }) => ({ value: id, label: title }))]}
          onChange={(model) => {
            change({ model });
            return undefined;
          }}
        />
      ) : (
        <InputRow
          title="Model"
          placeholder="Automatic"
          value={form.model}
          outcome={asOutcome(faults.model)}
          onInput={(model) => {
            change({ model });
          }}
        />
      )}
    </>
  );
}

function KeyRow({
  state: { view, form, provider, storedKey, faults, change },
}: Props): JSX.Element {
  const title = provider?.key?.title ?? 'Key';
  // The environment's key would win again at the next start.
  if (provider?.key && storedKey?.place === 'environment')
    return <Row title={title} description="It was set outside this app, and is used as it is." />;
  const site = provider?.key?.site;
  return (
    <InputRow
      kind="password"
      title={title}
      description={
        <>
          {site ? (
            <>
              Get one at <Link to={`https://${site}`}>{site}</Link>.
            </>
          ) : (
            'Most servers need none.'
          )}{' '}
          {form.key !== '' && keyStorageNote(view)}
        </>
      }
      placeholder={storedKey && 'Already saved'}
      value={form.key}
      outcome={asOutcome(faults.key)}
      onInput={(key) => {
        change({ key });
      }}
    />
  );
}
