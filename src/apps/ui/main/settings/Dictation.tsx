import { History, WandSparkles } from 'lucide';
import type { JSX } from 'preact';
import { Group } from '../widgets/Group.tsx';
import { PhraseList } from './PhraseList.tsx';
import { SettingSwitch } from './setting-rows.tsx';

export function Dictation(): JSX.Element {
  return (
    <>
      <Group description="Press the dictation hotkey in any text box, and what you say is typed there.">
        <SettingSwitch
          path="dictation.history"
          icon={History}
          title="Keep my last 20 dictations"
          description="You can copy them or type them again from the tray."
        />
        <SettingSwitch
          path="dictation.polish"
          icon={WandSparkles}
          title="Have the model correct each dictation"
          description="The text is sent to your model after it has been typed."
        />
      </Group>
      <PhraseList list="replacements" />
      <PhraseList list="snippets" />
    </>
  );
}
