import { Ear, LogIn, PartyPopper } from 'lucide';
import type { JSX } from 'preact';
import { useAssistant } from '../assistant-state.ts';
import { SwitchRow } from '../widgets/choice-rows.tsx';
import { Group } from '../widgets/Group.tsx';
import { Message } from '../widgets/Message.tsx';
import { ask, useDaemon } from '../window-api.ts';
import { Step, useProgress } from './Step.tsx';

export function LastStep(): JSX.Element {
  const { next } = useProgress();
  const { name } = useAssistant();
  const { data: hotkey } = useDaemon('hotkey', {});
  const { data, outcome, reload } = useDaemon('settings', {});
  const lead =
    hotkey && !hotkey.obstacle ? (
      <>
        Press <kbd>{hotkey.keys}</kbd> in any window to talk to {name}.
      </>
    ) : (
      `To talk to ${name}, use the icon in your panel, or start Jarvis again.`
    );
  return (
    <Step
      icon={PartyPopper}
      title="You're all set"
      lead={hotkey && lead}
      buttons={
        <button class="primary" onClick={next}>
          Finish
        </button>
      }
    >
      {data && (
        <Group>
          <SwitchRow
            icon={Ear}
            title={`Listen for “${name}”`}
            description="The microphone then stays open. The name is recognised on this computer, and other talk goes no further."
            on={data.values.wake_word === true}
            onChange={(value) => ask('setSetting', { path: ['wake_word'], value }).then(reload)}
          />
          <SwitchRow
            icon={LogIn}
            title="Start at login"
            description={`Timers and reminders ring only while ${name} is running.`}
            on={data.autostart}
            onChange={(on) => ask('setAutostart', { on }).then(reload)}
          />
        </Group>
      )}
      <Message outcome={outcome} />
    </Step>
  );
}
