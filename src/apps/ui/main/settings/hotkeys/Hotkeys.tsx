import { Keyboard, TriangleAlert } from 'lucide';
import type { JSX } from 'preact';
import { CopyButton } from '../../../common/CopyButton.tsx';
import { Group } from '../../widgets/Group.tsx';
import { Message } from '../../widgets/Message.tsx';
import { ButtonRow, Row } from '../../widgets/Row.tsx';
import { ask, useDaemon } from '../../window-api.ts';
import { HotkeyRow } from './HotkeyRow.tsx';

export function Hotkeys(): JSX.Element {
  const { data: view, outcome, reload } = useDaemon('hotkey', {});
  if (!view) return <Message outcome={outcome} />;
  const { obstacle, isThroughPortal, needsGnomeShortcut, compositorLines } = view;
  const hasDesktopRows = isThroughPortal || needsGnomeShortcut || obstacle !== undefined;
  return (
    <>
      <Group description="These keys work in every window.">
        <HotkeyRow name="listen" view={view} reload={reload} />
        <HotkeyRow name="dictate" view={view} reload={reload} />
      </Group>
      {hasDesktopRows && (
        <Group title="Your desktop">
          {obstacle === 'asking' && (
            <Row
              icon={Keyboard}
              title="Your desktop is asking about the keys"
              description="Answer its dialog, which may be behind this window."
            />
          )}
          {obstacle === 'taken' && (
            <Row
              icon={TriangleAlert}
              title="The hotkey for talking is taken"
              description="Your desktop uses these keys for something else. Choose other keys."
            />
          )}
          {obstacle === 'declined' && (
            <ButtonRow
              icon={TriangleAlert}
              title="The keys haven't been allowed"
              description="Until they are, they won't work in other windows."
              label="Ask again"
              onPress={() => ask('askForKeys', {}).then(reload)}
            />
          )}
          {isThroughPortal && (
            <ButtonRow
              icon={Keyboard}
              title="Your desktop holds the keys"
              description="The keys above are those that it has given. You can change them there too."
              label="Open its shortcuts"
              onPress={() => ask('openHotkeySettings', {})}
            />
          )}
          {needsGnomeShortcut && (
            <ButtonRow
              icon={Keyboard}
              title="GNOME needs a shortcut of its own"
              description="Without one, the keys may not work in other windows."
              label="Add to GNOME's shortcuts"
              onPress={() => ask('bindGnomeKeys', {}).then(() => 'Added. Try the keys.')}
            />
          )}
        </Group>
      )}
      {compositorLines.length > 0 && (
        <Group
          title="Lines for your compositor"
          description="It sets its keys in its own file. Copy these lines there, and again after you change a hotkey."
        >
          {compositorLines.map(({ desktop, text }) => (
            <Row title={desktop} below={<pre class="hotkey-lines">{text}</pre>}>
              <CopyButton text={text} label={`Copy the lines for ${desktop}`} />
            </Row>
          ))}
        </Group>
      )}
    </>
  );
}
