import { History, WandSparkles } from 'lucide';
import type { JSX } from 'preact';
import { Group } from '../widgets/Group.tsx';
import { SettingSwitch } from './setting-rows.tsx';

export function Dictation(): JSX.Element {
  return (
    <Group>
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
  );
}
