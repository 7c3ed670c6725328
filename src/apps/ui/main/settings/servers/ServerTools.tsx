import type { JSX } from 'preact';
import { PickerRow, SwitchRow } from '../../widgets/choice-rows.tsx';
import { Row } from '../../widgets/Row.tsx';
import { ask, useDaemon } from '../../window-api.ts';
import { toolSummary, toolTitle } from '../forms/tool-words.ts';

const LEVELS = [
  { value: 'destructive', label: 'Ask me first' },
  { value: 'read_only', label: 'Allow: it only reads' },
  { value: 'writes_local', label: 'Allow: it makes changes' },
  { value: 'network', label: 'Allow: it uses the internet' },
];

/** Lists a server's tools, which starts the server. */
export function ServerTools({ server }: { server: string }): JSX.Element {
  const { data, outcome, reload } = useDaemon('serverTools', { name: server });
  // A server's or a tool's name may have a dot in it, so the path is given in parts.
  const set = (path: string[], value: string | boolean): Promise<void> =>
    ask('setSetting', { path: ['mcp', server, ...path], value }).then(reload);
  if (!data)
    return <Row title={outcome ? "Its tools can't be listed" : 'Starting it…'} outcome={outcome} />;
  return (
    <>
      <SwitchRow
        title="Trust what it says about its tools"
        description="Tools that it calls harmless then run without asking, unless you choose otherwise below."
        on={data.acceptsLabels}
        onChange={(on) => set(['accept_labels'], on)}
      />
      {data.tools.map(({ name, description, level }) => (
        <PickerRow
          key={name}
          title={toolTitle(name)}
          description={toolSummary(description)}
          options={LEVELS}
          value={level}
          onChange={(value) => set(['levels', name], value)}
        />
      ))}
      {data.problems.map((text) => (
        <Row title="Left out" description={text} />
      ))}
    </>
  );
}
