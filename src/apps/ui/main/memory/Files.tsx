import { FileText } from 'lucide';
import type { JSX } from 'preact';
import { useId, useMemo, useState } from 'preact/hooks';
import { Group } from '../widgets/Group.tsx';
import { describedBy, Row } from '../widgets/Row.tsx';
import { useDaemon } from '../window-api.ts';
import { Editor } from './Editor.tsx';
import { MAIN_FILES, titleOfFile } from '../../common/file-names.ts';

/** Opens the files behind the facts, and those that say how Jarvis behaves. */
export function Files(): JSX.Element {
  const [name, setName] = useState('MEMORY.md');
  const { data, outcome } = useDaemon('files', {});
  const id = useId();
  // There may be thousands of daily notes.
  const options = useMemo(() => {
    const optionOf = (file: string): JSX.Element => (
      <option value={file}>{titleOfFile(file)}</option>
    );
    const daily = data?.filter((file) => !MAIN_FILES[file]) ?? [];
    return (
      <>
        {Object.keys(MAIN_FILES).map(optionOf)}
        {daily.length > 0 && <optgroup label="Daily notes">{daily.map(optionOf)}</optgroup>}
      </>
    );
  }, [data]);
  return (
    <>
      <Group>
        <Row
          icon={FileText}
          title="File"
          description={MAIN_FILES[name]?.purpose ?? 'Notes from that day’s conversations.'}
          control={id}
          outcome={outcome}
        >
          <select
            id={id}
            aria-describedby={describedBy(id)}
            value={name}
            onChange={({ currentTarget }) => {
              setName(currentTarget.value);
            }}
          >
            {options}
          </select>
        </Row>
      </Group>
      <Editor key={name} name={name} label={titleOfFile(name)} />
    </>
  );
}
