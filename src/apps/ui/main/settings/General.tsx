import { Gauge, LogIn, Power, ShieldCheck } from 'lucide';
import type { JSX } from 'preact';
import { SwitchRow } from '../widgets/choice-rows.tsx';
import { Group } from '../widgets/Group.tsx';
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
  return (
    <>
      <Group>
        <SwitchRow
          icon={LogIn}
          title="Start at login"
          on={view.autostart}
          onChange={(on) => ask('setAutostart', { on }).then(reload)}
        />
      </Group>
      <Group title="Limits">
        <SettingPicker
          path="permissions"
          icon={ShieldCheck}
          title="Permissions"
          options={PERMISSIONS}
        />
        <SettingText
          path="limits.daily_tokens"
          kind="number"
          icon={Gauge}
          title="Daily token limit"
          description="The model stops answering until midnight once this is used up."
          placeholder="No limit"
        />
      </Group>
      <Group>
        {/* A desktop may have no tray to quit from. */}
        <Row icon={Power} title="Quit" description="Timers and routines wait until the next start.">
          <button onClick={send.bind(null, { type: 'quit' })}>Quit Jarvis</button>
        </Row>
      </Group>
    </>
  );
}
