import { Keyboard, Mic } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useAssistant } from '../assistant-state.ts';
import { LevelMeter } from '../settings/voice/LevelMeter.tsx';
import { Group } from '../widgets/Group.tsx';
import { ButtonRow, Row } from '../widgets/Row.tsx';
import { ask, send, useDaemon, useMessages } from '../window-api.ts';
import { Step, useProgress } from './Step.tsx';

const OBSTACLES = {
  asking:
    'Your desktop is asking whether Jarvis may have its keys. Answer its dialog, which may be behind this window.',
  declined: "Your desktop hasn't given Jarvis its keys, so they won't work in other windows.",
  taken:
    'Your desktop uses these keys for something else. You can choose other keys later, in Settings.',
};

export function ChecksStep(): JSX.Element {
  const { next } = useProgress();
  const { name } = useAssistant();
  return (
    <Step
      icon={Mic}
      title="Check your microphone and hotkey"
      lead={`To talk to ${name}, you press the hotkey and speak. Without a microphone, you can type instead.`}
      buttons={
        <button class="primary" onClick={next}>
          Next
        </button>
      }
    >
      <Group>
        <Row
          icon={Mic}
          title="Say something"
          description="The bar should move with your voice. If it doesn't, choose another input in your sound settings."
          below={<LevelMeter />}
        />
      </Group>
      <HotkeyCheck />
    </Step>
  );
}

function HotkeyCheck(): JSX.Element {
  const { name } = useAssistant();
  const { data, outcome, reload } = useDaemon('hotkey', {});
  const [works, setWorks] = useState(false);
  const obstacle = data?.obstacle;
  useMessages(({ type }) => {
    if (type !== 'attending') return;
    // Without the desktop's consent the keys still work in this window, which proves nothing.
    setWorks(!obstacle);
    send({ type: 'stop' });
  });
  const verdict = obstacle
    ? { text: OBSTACLES[obstacle], failed: obstacle !== 'asking' }
    : works && { text: 'That works.', failed: false };
  return (
    <Group>
      <Row
        icon={Keyboard}
        title={obstacle ? 'Your hotkey' : 'Press the hotkey now'}
        description={`That is how you call ${name}, from any window.`}
        outcome={verdict || outcome}
      >
        {data && <kbd>{data.keys}</kbd>}
      </Row>
      {obstacle === 'declined' && (
        <ButtonRow
          title="Ask your desktop for the keys"
          label="Ask again"
          onPress={() => {
            // This row is about to go.
            document.querySelector('h1')?.focus();
            return ask('askForKeys', {}).then(reload);
          }}
        />
      )}
      {!obstacle && data?.needsGnomeShortcut && (
        <ButtonRow
          title="Make it work in every window"
          description="On Wayland, the keys may work in other windows only after this."
          label="Add to GNOME's shortcuts"
          onPress={() => ask('bindGnomeKeys', {}).then(() => 'Added. Try the keys.')}
        />
      )}
      {!obstacle && data && data.lines.length > 0 && (
        <li class="boxed-row welcome-lines">
          <details>
            <summary>If the keys don't work in other windows</summary>
            <p class="quiet">Add these lines to your desktop's own settings file.</p>
            {data.lines.map(({ desktop, text }) => (
              <>
                <h2>Lines for {desktop}</h2>
                <pre>{text}</pre>
              </>
            ))}
          </details>
        </li>
      )}
    </Group>
  );
}
