import { Footprints, Gauge, LogIn, MessageSquarePlus, Power, ShieldCheck, Timer } from 'lucide';
import type { JSX } from 'preact';
import { useAssistant } from '../assistant-state.ts';
import { SwitchRow } from '../widgets/choice-rows.tsx';
import { Group } from '../widgets/Group.tsx';
import { NameRow } from '../welcome/NameRow.tsx';
import { Row } from '../widgets/Row.tsx';
import { ask, send } from '../window-api.ts';
import { SettingPicker, SettingText, useSettings } from './setting-rows.tsx';

const PERMISSIONS = [
  { value: 'default', label: 'Ask before risky changes' },
  { value: 'strict', label: 'Ask before every change' },
  { value: 'read-only', label: 'Only read' },
];

export function General(): JSX.Element {
  const { view, reload } = useSettings();
  const { name } = useAssistant();
  return (
    <>
      <Group>
        <NameRow />
        <SwitchRow
          icon={LogIn}
          title="Start at login"
          on={view.autostart}
          onChange={(on) => ask('setAutostart', { on }).then(reload)}
        />
        <SettingText
          path="fresh_after_minutes"
          kind="number"
          icon={MessageSquarePlus}
          title="Start afresh after"
          description="After this much silence, the conversation goes on from a summary."
          keywords="new conversation"
        >
          <span class="quiet unit">minutes</span>
        </SettingText>
      </Group>
      <Group title="Limits">
        <SettingPicker
          path="permissions"
          icon={ShieldCheck}
          title="Permissions"
          description="Deleting and sending always ask first."
          options={PERMISSIONS}
        />
        <SettingText
          path="limits.daily_tokens"
          kind="number"
          icon={Gauge}
          title="Daily token limit"
          description="A token is about one short word. Once they are used up, the model rests until midnight."
          placeholder="No limit"
        />
      </Group>
      <Group
        title="Using the mouse and keyboard"
        description="When you allow this for a task, it pauses at the first of these limits."
      >
        <SettingText
          path="computer_use.steps"
          kind="number"
          icon={Footprints}
          title="Steps for one task"
          description="Each click or piece of typing is a step. The most is 200."
          keywords="computer use"
        >
          <span class="quiet unit">steps</span>
        </SettingText>
        <SettingText
          path="computer_use.minutes"
          kind="number"
          icon={Timer}
          title="Time for one task"
          description="The most is 30 minutes."
          keywords="computer use"
        >
          <span class="quiet unit">minutes</span>
        </SettingText>
      </Group>
      <Group>
        {/* A desktop may have no tray to quit from. */}
        <Row icon={Power} title="Quit" description="Timers and routines wait until the next start.">
          <button onClick={send.bind(null, { type: 'quit' })}>Quit {name}</button>
        </Row>
      </Group>
    </>
  );
}
