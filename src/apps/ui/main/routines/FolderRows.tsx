import type { JSX } from 'preact';
import { Row } from '../widgets/Row.tsx';
import { InputRow } from '../widgets/text-rows.tsx';
import type { Outcome } from '../window-api.ts';
import { Toggles } from './Toggles.tsx';

interface Props {
  offered: string[];
  chosen: string[];
  typed: string;
  fault: Outcome | undefined;
  onChoose: (folders: string[]) => void;
  onType: (text: string) => void;
}

/** Chooses the folders that a routine may read besides its own. */
export function FolderRows({
  offered,
  chosen,
  typed,
  fault,
  onChoose,
  onType,
}: Props): JSX.Element {
  const options = [...new Set([...offered, ...chosen])].map((value) => ({
    value,
    label: value.replace(/^~\/?/, '') || 'Home folder',
  }));
  return (
    <>
      {options.length > 0 && (
        <Row title="Also reads">
          <Toggles label="Also reads" options={options} chosen={chosen} onChange={onChoose} />
        </Row>
      )}
      <InputRow
        title="Another folder to read"
        placeholder="Documents/Bills"
        value={typed}
        outcome={fault}
        onInput={onType}
      />
    </>
  );
}
