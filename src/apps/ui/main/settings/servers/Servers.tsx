import { ClipboardPaste, Plug, Plus } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ServerForm, ServerView } from '../../../../../protocol/window/servers.ts';
import { Icon } from '../../../common/Icon.tsx';
import { Group } from '../../widgets/Group.tsx';
import { Message, Problems } from '../../widgets/Message.tsx';
import { Row } from '../../widgets/Row.tsx';
import { ask, useDaemon } from '../../window-api.ts';
import { RemoveDialog } from '../forms/parts.tsx';
import { PasteDialog } from './PasteDialog.tsx';
import { ServerDialog } from './ServerDialog.tsx';
import { ServerGroup } from './ServerGroup.tsx';

const EMPTY: ServerForm = {
  isNew: true,
  name: '',
  kind: 'command',
  command: '',
  url: '',
  values: [],
  keys: {},
  others: {},
};

type Open = { to: 'add' | 'paste' } | { to: 'edit' | 'remove'; server: ServerView };

export function Servers(): JSX.Element {
  const { data, outcome, reload } = useDaemon('servers', {});
  const [open, show] = useState<Open>();
  const close = show.bind(null, undefined);
  return (
    <>
      <Message outcome={outcome} />
      <Problems problems={data?.problems} />
      <Group>
        <Row
          icon={Plug}
          title="Add more tools"
          keywords="server paste JSON"
          description="An MCP server connects another program or service, such as your notes."
        >
          <button onClick={show.bind(null, { to: 'paste' })}>
            <Icon of={ClipboardPaste} />
            Paste JSON
          </button>
          <button onClick={show.bind(null, { to: 'add' })}>
            <Icon of={Plus} />
            Add a server
          </button>
        </Row>
      </Group>
      {data?.servers.map((server) => (
        <ServerGroup
          key={server.name}
          server={server}
          onChanged={reload}
          onEdit={show.bind(null, { to: 'edit', server })}
          onRemove={show.bind(null, { to: 'remove', server })}
        />
      ))}
      {data?.notes.map((text) => (
        <p class="quiet">{text}</p>
      ))}
      {open?.to === 'paste' && <PasteDialog onSaved={reload} onClose={close} />}
      {open?.to === 'add' && (
        <ServerDialog
          title="Add a server"
          draftKey="new server"
          start={EMPTY}
          onSaved={reload}
          onClose={close}
        />
      )}
      {open?.to === 'edit' && open.server.form && (
        <ServerDialog
          title={`Edit ${open.server.name}`}
          draftKey={`server ${open.server.name}`}
          start={open.server.form}
          savedKeys={open.server.savedKeys}
          onSaved={reload}
          onClose={close}
        />
      )}
      {open?.to === 'remove' && (
        <RemoveDialog
          name={open.server.name}
          onRemove={() => ask('removeServer', { name: open.server.name }).then(reload)}
          onClose={close}
        >
          Its tools can no longer be used. The keys and the sign-in that were saved for it are
          deleted.
        </RemoveDialog>
      )}
    </>
  );
}
