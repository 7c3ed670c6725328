import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ask, useDaemon } from './window-api.ts';
import { Entry, List, Problems, StatusMessage, formatTime, words } from './parts.tsx';

const LEVELS = ['read_only', 'writes_local', 'network', 'destructive'];

export function Skills(): JSX.Element {
  const { data, outcome, act } = useDaemon('skills', {});
  return (
    <>
      <StatusMessage outcome={outcome} />
      <Problems problems={data?.problems} />
      <h2>Approvals in force</h2>
      <List items={data?.approvals} empty="None. Jarvis asks each time.">
        {({ id, summary, until }) => (
          <>
            <Entry
              title={summary}
              detail={until === null ? 'Until you revoke it' : `Until ${formatTime(until)}`}
            />
            <button aria-label={`Revoke: ${summary}`} onClick={act(() => ask('revoke', { id }))}>
              Revoke
            </button>
          </>
        )}
      </List>
      <h2>MCP servers</h2>
      <List items={data?.servers} empty="None. They are named in mcp.json, beside the settings.">
        {(name) => <Server key={name} name={name} />}
      </List>
      <h2>Skills that you installed</h2>
      <List items={data?.installed} empty="None. Each is a folder under skills/ in the workspace.">
        {({ name, description }) => <Entry title={name} detail={description} />}
      </List>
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
function Server({ name }: { name: string }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details
      class="grow"
      onToggle={({ currentTarget }) => {
        setOpen(currentTarget.open);
      }}
    >
      <summary>{name}</summary>
      {open && <Levels server={name} />}
    </details>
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
      {data?.map(({ name, level }) => (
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
