import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_PASTED_LENGTH } from '../../../../../protocol/form-limits.ts';
import type { ServerForm } from '../../../../../protocol/window/servers.ts';
import { Dialog } from '../../widgets/Dialog.tsx';
import { Group } from '../../widgets/Group.tsx';
import { InputRow } from '../../widgets/text-rows.tsx';
import { ask } from '../../window-api.ts';
import { useForm } from '../forms/use-form.ts';
import { ServerDialog } from './ServerDialog.tsx';

const EXAMPLE = `{
  "mcpServers": {
    "notes": { "command": "npx", "args": ["-y", "some-server"] }
  }
}`;

interface Props {
  onSaved: () => Promise<unknown>;
  onClose: () => void;
}

/** A held Enter or a double click that was meant for one step must not start the command that the next step shows. */
function ignoreRepeats(): () => void {
  const done = new AbortController();
  const options = { capture: true, signal: done.signal };
  addEventListener(
    'keydown',
    (event) => {
      if (event.key === 'Enter' && event.target instanceof HTMLInputElement) event.preventDefault();
    },
    options,
  );
  addEventListener(
    'click',
    (event) => {
      if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    options,
  );
  return done.abort.bind(done, undefined);
}

/** Takes pasted JSON, and then shows the form of each server in it. Cancelling one goes on to the next. */
export function PasteDialog({ onSaved, onClose }: Props): JSX.Element {
  const form = useForm('pasted servers', () => ({ text: '' }), MAX_PASTED_LENGTH);
  const [servers, setServers] = useState<ServerForm[]>([]);
  const [at, setAt] = useState(0);
  const saved = useRef(0);
  useLayoutEffect(ignoreRepeats, []);
  const server = servers[at];
  if (server)
    return (
      <ServerDialog
        key={at}
        title={servers.length > 1 ? `Add server ${at + 1} of ${servers.length}` : 'Add this server'}
        draftKey={`pasted server ${JSON.stringify(server)}`}
        start={server}
        onSaved={() => {
          if (++saved.current === servers.length) form.forget();
          return onSaved();
        }}
        onClose={at + 1 < servers.length ? setAt.bind(null, at + 1) : onClose}
      />
    );
  const read = async (): Promise<false> => {
    const answer = await form.send((values) => ask('readPastedServers', values));
    if (answer) setServers(answer.result);
    return false;
  };
  return (
    <Dialog title="Paste a server's JSON" label="Continue" onSubmit={read} onClose={onClose}>
      <div class="code-box tall">
        <Group>
          <InputRow
            title="JSON"
            kind="lines"
            description="Copy it from the server's instructions, or from another program. Nothing runs until you have seen it in the next step."
            placeholder={EXAMPLE}
            {...form.input('text')}
          />
        </Group>
      </div>
    </Dialog>
  );
}
