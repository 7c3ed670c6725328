import { Folder, X } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { MAX_FIELD_LENGTH, MAX_FOLDERS } from '../../../../../protocol/form-limits.ts';
import { Icon, IconButton } from '../../../common/Icon.tsx';
import { useDraft } from '../../widgets/drafts.ts';
import { describedBy, Row, type RowText } from '../../widgets/Row.tsx';
import { ask, useAction } from '../../window-api.ts';

interface Props extends RowText {
  draftKey: string;
  folders: string[];
  onChange: (folders: string[]) => Promise<unknown>;
}

/** Lists folders, with a box that suggests more of them as the user types. */
export function FoldersRow({ draftKey, folders, onChange, ...text }: Props): JSX.Element {
  const [id, box] = [useId(), useRef<HTMLInputElement>(null)];
  const [typed = '', setTyped] = useDraft<string>(draftKey);
  const [isFocused, setFocused] = useState(false);
  const [suggestions, setSuggestions] = useState<string[]>([]);
  useEffect(() => {
    if (isFocused && typed.length <= MAX_FIELD_LENGTH)
      ask('completeFolder', { typed }).then(setSuggestions, () => undefined);
  }, [typed, isFocused]);
  const { outcome, act } = useAction();
  const add = act(async () => {
    if (folders.length >= MAX_FOLDERS)
      throw new Error(`You can add ${MAX_FOLDERS} folders at most.`);
    await onChange([...folders, typed]);
    setTyped(undefined);
  });
  const remove = act(async (folder: string) => {
    box.current?.focus();
    await onChange(folders.filter((other) => other !== folder));
  });
  const list = (
    <ul class="folder-list">
      {folders.map((folder) => (
        <li key={folder} class="folder-line">
          <Icon of={Folder} />
          <span class="grow">{folder}</span>
          <IconButton icon={X} label={`Remove ${folder}`} onPress={remove.bind(null, folder)} />
        </li>
      ))}
      <li class="folder-line">
        <input
          ref={box}
          id={id}
          list={`${id}-suggestions`}
          placeholder="Start typing a folder's name"
          aria-describedby={describedBy(id)}
          aria-invalid={outcome?.failed}
          value={typed}
          onFocus={setFocused.bind(null, true)}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value || undefined);
          }}
          onKeyDown={({ key, isComposing }) => {
            if (key === 'Enter' && !isComposing) add();
          }}
        />
        <datalist id={`${id}-suggestions`}>
          {suggestions.map((folder) => (
            <option value={folder} />
          ))}
        </datalist>
        <button aria-label={`Add to ${text.title}`} onClick={add}>
          Add
        </button>
      </li>
    </ul>
  );
  return <Row {...text} control={id} outcome={outcome} below={list} />;
}
