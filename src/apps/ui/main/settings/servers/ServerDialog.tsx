import type { JSX } from 'preact';
import type { ServerForm } from '../../../../../protocol/window/servers.ts';
import { PickerRow } from '../../widgets/choice-rows.tsx';
import { Group } from '../../widgets/Group.tsx';
import { InputRow } from '../../widgets/text-rows.tsx';
import { ask, askWith } from '../../window-api.ts';
import { FormDialog } from '../forms/FormDialog.tsx';
import { useForm } from '../forms/use-form.ts';
import { ValueRows } from './ValueRows.tsx';

const KINDS = [
  { value: 'command', label: 'A command on this computer' },
  { value: 'address', label: 'An address on the web' },
];

interface Props {
  title: string;
  draftKey: string;
  start: ServerForm;
  savedKeys?: string[];
  onSaved: () => Promise<unknown>;
  onClose: () => void;
}

export function ServerDialog({
  title,
  draftKey,
  start,
  savedKeys = [],
  onSaved,
  onClose,
}: Props): JSX.Element {
  const form = useForm<ServerForm>(draftKey, () => start);
  const { isNew, kind } = form.values;
  // A pasted command is shown before all else. Above one that is being typed, the notice would move the box.
  const isTypedHere = !isNew || start.command === '';
  return (
    <FormDialog
      title={title}
      label={isNew ? 'Add' : 'Save'}
      form={form}
      test={(values, signal) => askWith('testServer', values, { signal })}
      save={(values) => ask('saveServer', values)}
      onSaved={onSaved}
      onClose={onClose}
    >
      {kind === 'command' && !isTypedHere && <CommandNotice {...form.values} />}
      <div class="code-box short">
        <Group>
          {isNew && <InputRow title="Name" placeholder="notes" {...form.input('name')} />}
          {isNew && (
            <PickerRow
              title="Kind"
              options={KINDS}
              value={kind}
              onChange={(value) => {
                form.change({ kind: value as ServerForm['kind'] });
                return undefined;
              }}
            />
          )}
          {kind === 'command' ? (
            <InputRow
              title="Command"
              kind="lines"
              placeholder="npx -y some-server"
              {...form.input('command')}
            />
          ) : (
            <InputRow
              title="Address"
              description="What you ask of its tools is sent there."
              placeholder="https://example.org/mcp"
              {...form.input('url')}
            />
          )}
        </Group>
      </div>
      {kind === 'command' && isTypedHere && <CommandNotice {...form.values} />}
      <ValueRows form={form} savedKeys={savedKeys} />
    </FormDialog>
  );
}

/** Both testing and saving start the command, so it is shown whole. */
function CommandNotice({ command, others: { cwd, envFile } }: ServerForm): JSX.Element | null {
  if (command.trim() === '') return null;
  return (
    <div class="command-notice">
      <p>Testing or saving runs this command on your computer:</p>
      <pre>{command.trim()}</pre>
      {typeof cwd === 'string' && <p>It runs in the folder {cwd}.</p>}
      {typeof envFile === 'string' && <p>It is given the variables in the file {envFile}.</p>}
      <p class="quiet">
        It can do all that you can, so go on only if you trust where it came from.
      </p>
    </div>
  );
}
