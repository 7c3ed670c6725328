import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ServerRow } from '../../../../../protocol/window/skills.ts';
import { ask, useDaemon, type ActionState } from '../../window-api.ts';
import { Entry, List, Problems, StatusMessage, words } from '../../parts.tsx';

const LEVELS = ['read_only', 'writes_local', 'network', 'destructive'];

export function Skills(): JSX.Element {
  const { data, outcome, act } = useDaemon('skills', {});
  return (
    <>
      <StatusMessage outcome={outcome} />
      <Problems problems={data?.problems} />
      <h2>MCP servers</h2>
      <List items={data?.servers} empty="None. They are named in mcp.json, beside the settings.">
        {(server) => <Server key={server.name} server={server} act={act} />}
      </List>
      <h2>Skills that you installed</h2>
      <List items={data?.installed} empty="None. Each is a folder under skills/ in the workspace.">
        {({ name, description }) => <Entry title={name} detail={description} />}
      </List>
      {data?.notes.map((text) => (
        <p class="quiet">{text}</p>
      ))}
      <h2>Tools</h2>
      <List items={data?.builtIn} empty="None.">
        {({ name, tools }) => (
          <details class="grow">
            <summary>
              {name}{' '}
              <span class="quiet">
                {[...new Set(tools.map(({ level }) => words(level)))].join(', ')}
              </span>
            </summary>
            {tools.map((tool) => (
              <p class="row">
                <code class="grow">{tool.name}</code>
                <span class="badge">{words(tool.level)}</span>
              </p>
            ))}
          </details>
        )}
      </List>
    </>
  );
}

/** Listing its tools starts a server, so that waits until it is opened. */
function Server({ server, act }: { server: ServerRow; act: ActionState['act'] }): JSX.Element {
  const { name, signedIn } = server;
  const [open, setOpen] = useState(false);
  const [waiting, setWaiting] = useState(false);
  const [signIns, setSignIns] = useState(0);
  const signIn = act(async () => {
    setWaiting(true);
    try {
      return await ask('signIn', { name });
    } finally {
      setWaiting(false);
      setSignIns((count) => count + 1);
    }
  });
  return (
    <>
      <details
        class="grow"
        onToggle={({ currentTarget }) => {
          setOpen(currentTarget.open);
        }}
      >
        <summary>
          {name}{' '}
          <span class="quiet">
            {waiting ? 'Waiting for your browser…' : signedIn && 'Signed in'}
          </span>
        </summary>
        {open && <Levels key={`${signIns} ${String(signedIn)}`} server={name} />}
      </details>
      {signedIn !== null && (
        // One button changes its job, so that it keeps the focus.
        <button
          aria-label={
            waiting
              ? `Cancel signing in to ${name}`
              : `Sign in${signedIn ? ' again' : ''} to ${name}`
          }
          onClick={
            waiting ? () => void ask('cancelSignIn', { name }).catch(() => undefined) : signIn
          }
        >
          {waiting ? 'Cancel' : signedIn ? 'Sign in again' : 'Sign in'}
        </button>
      )}
      {signedIn && !waiting && (
        <button aria-label={`Sign out of ${name}`} onClick={act(() => ask('signOut', { name }))}>
          Sign out
        </button>
      )}
    </>
  );
}

function Levels({ server }: { server: string }): JSX.Element {
  const { data, outcome, act } = useDaemon('serverTools', { name: server });
  const set = act((tool: string, value: string) =>
    ask('setSetting', { path: ['mcp', server, 'levels', tool], value }),
  );
  return (
    <>
      <StatusMessage
        outcome={outcome ?? (data ? undefined : { text: 'Starting it…', failed: false })}
      />
      <Problems problems={data?.problems} />
      {data?.tools.map(({ name, level }) => (
        <label class="row">
          <code class="grow">{name}</code>
          <select
            value={level}
            onChange={({ currentTarget }) => {
              set(name, currentTarget.value);
            }}
          >
            {LEVELS.map((one) => (
              <option value={one}>{words(one)}</option>
            ))}
          </select>
        </label>
      ))}
    </>
  );
}
