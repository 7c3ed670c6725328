import { Play, X } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { DownloadView } from '../../../../../protocol/window/models.ts';
import { Icon } from '../../../common/Icon.tsx';
import { Group } from '../../widgets/Group.tsx';
import { useIsSearching } from '../../widgets/row-search.ts';
import { Row } from '../../widgets/Row.tsx';
import { ask } from '../../window-api.ts';
import { DownloadBar, statusOf } from '../models/DownloadRow.tsx';
import type { Downloads } from '../models/use-downloads.ts';
import { UseButton } from '../models/UseButton.tsx';
import { SettingText, useSettings } from '../setting-rows.tsx';

/** A failure of the row "Automatic" is kept under this id. */
const AUTOMATIC = 'automatic voice';

export function VoiceList({ downloads }: { downloads: Downloads }): JSX.Element {
  const { view, reload } = useSettings();
  const [showsAll, setShowsAll] = useState(false);
  const isSearching = useIsSearching();
  if (view.values['text_to_speech.provider'] !== 'embedded')
    return (
      <Group title="Voices">
        <SettingText
          path="text_to_speech.voice"
          title="Voice"
          description="Your speech server does the speaking. Enter the name of one of its voices."
          placeholder="Automatic"
        />
      </Group>
    );
  const chosen = String(view.values['text_to_speech.voice'] ?? '').toLowerCase();
  const voices = downloads.all.filter(({ kind }) => kind === 'voice');
  const automatic = voices.find(({ isAutomatic }) => isAutomatic);
  const isChosen = ({ id }: DownloadView): boolean => id.toLowerCase() === chosen;
  const fits = ({ languages }: DownloadView): boolean =>
    [String(view.values.language), ...(automatic?.languages ?? [])].some((code) =>
      languages?.includes(code),
    );
  const shown = voices.filter(
    (voice) =>
      showsAll || isSearching || fits(voice) || isChosen(voice) || voice.state !== 'available',
  );
  const choose = (id: string | undefined): void =>
    void downloads
      .attempt(id ?? AUTOMATIC, ask('chooseSpeechModel', { kind: 'voice', id }))
      .then(reload);
  return (
    <Group
      title="Voices"
      description="A voice is downloaded when you first hear or use it."
      actions={
        !isSearching && (
          <button class="small" onClick={setShowsAll.bind(null, !showsAll)}>
            {showsAll ? 'Fewer voices' : 'More voices'}
          </button>
        )
      }
    >
      <Row
        title="Automatic"
        description={automatic && `It follows the language, and is now ${automatic.title}.`}
        outcome={downloads.failures[AUTOMATIC]}
      >
        <UseButton of="Automatic" isInUse={chosen === ''} onPress={choose.bind(null, undefined)} />
      </Row>
      {shown.map((voice) => (
        <VoiceRow
          key={voice.id}
          voice={voice}
          downloads={downloads}
          isChosen={isChosen(voice)}
          onChoose={choose.bind(null, voice.id)}
        />
      ))}
    </Group>
  );
}

interface RowProps {
  voice: DownloadView;
  downloads: Downloads;
  isChosen: boolean;
  onChoose: () => void;
}

function VoiceRow({ voice, downloads, isChosen, onChoose }: RowProps): JSX.Element {
  const { id, title, state } = voice;
  const isDownloading = state === 'downloading';
  const press = (): void =>
    void (isDownloading
      ? downloads.cancel(id)
      : downloads.attempt(id, ask('playVoiceSample', { id })));
  const label = isDownloading ? 'Cancel' : 'Hear';
  return (
    <Row
      title={title}
      description={statusOf(voice)}
      keywords="accent sample"
      outcome={downloads.failures[id]}
      below={isDownloading && <DownloadBar model={voice} />}
    >
      <button class="plain" aria-label={`${label} ${title}`} onClick={press}>
        <Icon of={isDownloading ? X : Play} />
        {label}
      </button>
      <UseButton of={title} isInUse={isChosen} onPress={onChoose} />
    </Row>
  );
}
