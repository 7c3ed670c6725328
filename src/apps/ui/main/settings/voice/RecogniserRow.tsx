import { Captions } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { PickerRow } from '../../widgets/choice-rows.tsx';
import { Row } from '../../widgets/Row.tsx';
import { ask } from '../../window-api.ts';
import { DownloadRow } from '../models/DownloadRow.tsx';
import { sizeText, type Downloads } from '../models/use-downloads.ts';
import { useSettings } from '../setting-rows.tsx';

const TITLE = 'Speech recogniser';

export function RecogniserRow({ downloads }: { downloads: Downloads }): JSX.Element {
  const { view, reload } = useSettings();
  // The picker shows this one until its download has ended, one way or another.
  const [pending, setPending] = useState<string>();
  const [lastPicked, setLastPicked] = useState<string>();
  if (view.values['speech_to_text.provider'] !== 'embedded')
    return (
      <Row
        icon={Captions}
        title={TITLE}
        description="Your speech server turns your speech into text."
      />
    );
  const chosen = String(view.values['speech_to_text.model'] ?? '').toLowerCase();
  const recognisers = downloads.all.filter(
    ({ id, kind, languages }) =>
      kind === 'recogniser' &&
      (id === chosen || (languages?.includes(String(view.values.language)) ?? true)),
  );
  const automatic = recognisers.find(({ isAutomatic }) => isAutomatic);
  const choose = async (id: string): Promise<void> => {
    setPending(id);
    const isMissing = recognisers.some((one) => one.id === id && one.state !== 'installed');
    setLastPicked(isMissing ? id : undefined);
    const request = ask('chooseSpeechModel', { kind: 'recogniser', id: id || undefined });
    try {
      // The row of a download says why it failed, and the picker does so for any other choice.
      await (isMissing ? downloads.attempt(id, request) : request);
      await reload();
    } finally {
      setPending((now) => (now === id ? undefined : now));
    }
  };
  return (
    <>
      <PickerRow
        icon={Captions}
        title={TITLE}
        description="It turns your speech into text. Larger ones make fewer mistakes."
        keywords="recognition recognizer"
        value={pending ?? chosen}
        options={[
          { value: '', label: automatic ? `Automatic (${automatic.title})` : 'Automatic' },
          ...recognisers.map(({ id, title, state, bytes }) => ({
            value: id,
            label: state === 'installed' ? title : `${title} (${sizeText(bytes)} to download)`,
          })),
        ]}
        onChange={choose}
      />
      {recognisers
        .filter(({ id, state }) => state === 'downloading' || id === lastPicked)
        .map((model) => (
          <DownloadRow key={model.id} model={model} downloads={downloads} />
        ))}
    </>
  );
}
