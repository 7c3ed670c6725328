import {
  BellRing,
  CalendarClock,
  Ear,
  Gauge,
  Hand,
  Languages,
  MessagesSquare,
  Play,
  Volume1,
  Zap,
} from 'lucide';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { languageName, LANGUAGES } from '../../../../../protocol/languages.ts';
import { useAssistant } from '../../assistant-state.ts';
import { PickerRow } from '../../widgets/choice-rows.tsx';
import { Group } from '../../widgets/Group.tsx';
import { ButtonRow } from '../../widgets/Row.tsx';
import { ask } from '../../window-api.ts';
import { useDownloads } from '../models/use-downloads.ts';
import { SettingSwitch, SettingText, useSettings } from '../setting-rows.tsx';
import { DeviceRow, MicrophoneTest } from './Devices.tsx';
import { RecogniserRow } from './RecogniserRow.tsx';
import { Vocabulary } from './Vocabulary.tsx';
import { VoiceList } from './VoiceList.tsx';

export function Voice(): JSX.Element {
  const { values } = useSettings().view;
  const { name } = useAssistant();
  const downloads = useDownloads();
  return (
    <>
      <Group>
        <LanguageRow />
        {values['text_to_speech.speed'] !== undefined && (
          <SettingText
            path="text_to_speech.speed"
            kind="number"
            icon={Gauge}
            title="Speed"
            description="It goes from 0.5 for slow to 2 for fast. The normal speed is 1."
          />
        )}
      </Group>
      <VoiceList downloads={downloads} />
      <Group title="Microphone and speaker">
        <DeviceRow kind="microphone" />
        <MicrophoneTest />
        <DeviceRow kind="speaker" />
        <ButtonRow
          icon={Play}
          title="Test the speaker"
          label="Play a sample"
          busyLabel="Playing…"
          onPress={() => ask('playVoiceSample', {})}
        />
      </Group>
      <Group title="Listening">
        <SettingSwitch
          path="wake_word"
          icon={Ear}
          title={`Listen for “${name}”`}
          description="The microphone stays open. The name is found on this computer, and other talk goes no further."
          keywords="wake word"
        />
        <SettingSwitch
          path="follow_up"
          icon={MessagesSquare}
          title="Keep listening after an answer"
          description="For a few seconds, you can reply without the hotkey."
          keywords="follow-up"
        />
        <SettingSwitch
          path="barge_in"
          icon={Hand}
          title="Stop talking when I speak"
          description="You can interrupt an answer with your voice."
          keywords="barge-in"
        />
        <SettingSwitch
          path="early_requests"
          icon={Zap}
          title="Ask the model as soon as I pause"
          description="Answers come sooner, but a request that you go on with is sent twice."
          keywords="early requests"
        />
        <RecogniserRow downloads={downloads} />
      </Group>
      <Vocabulary />
      <Group title="Sounds">
        <SettingSwitch
          path="cues"
          icon={BellRing}
          title="Play a tone when listening starts and ends"
          keywords="cues beep"
        />
        <SettingSwitch
          path="ducking"
          icon={Volume1}
          title="Turn other sound down while we talk"
          description="Music and videos get their volume back afterwards."
          keywords="ducking"
        />
        <SettingSwitch
          path="speak_routines"
          icon={CalendarClock}
          title="Read the results of routines aloud"
          description="Otherwise they are only shown."
        />
      </Group>
    </>
  );
}

function LanguageRow(): JSX.Element {
  const { view, reload } = useSettings();
  const language = String(view.values.language);
  const options = useMemo(
    () =>
      // Chromium has no name for a few of the rarest.
      [...new Set([...LANGUAGES.filter((code) => languageName(code)), language])]
        .map((code) => ({ value: code, label: languageName(code) ?? code }))
        .sort((one, other) => one.label.localeCompare(other.label)),
    [language],
  );
  return (
    <PickerRow
      icon={Languages}
      title="Language"
      description="You are heard and answered in this language."
      value={language}
      options={options}
      onChange={(code) => ask('chooseLanguage', { code }).then(reload)}
    />
  );
}
