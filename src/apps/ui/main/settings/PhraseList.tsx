import { Pencil, Plus, Trash2 } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import {
  MAX_PHRASE_LENGTH,
  MAX_REPLACEMENT_LENGTH,
  MAX_SNIPPET_LENGTH,
  MAX_SNIPPETS,
  MAX_VOCABULARY,
} from '../../../../protocol/word-limits.ts';
import { Icon, IconButton } from '../../common/Icon.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { useDraft } from '../widgets/drafts.ts';
import { Group } from '../widgets/Group.tsx';
import { Row } from '../widgets/Row.tsx';
import { InputRow } from '../widgets/text-rows.tsx';
import { ask, type Outcome } from '../window-api.ts';
import { useSettings } from './setting-rows.tsx';

const LISTS = {
  replacements: {
    title: 'Replacements',
    one: 'replacement',
    description: 'These correct words that are often written wrongly.',
    example: { said: 'cube control', typed: 'kubectl' },
    most: MAX_VOCABULARY,
    longest: MAX_REPLACEMENT_LENGTH,
  },
  snippets: {
    title: 'Snippets',
    one: 'snippet',
    description: "Say a snippet's name, and its whole text is typed.",
    example: { said: 'my address', typed: '12 Mill Lane, York' },
    most: MAX_SNIPPETS,
    longest: MAX_SNIPPET_LENGTH,
  },
};
type ListName = keyof typeof LISTS;

const PREVIEW_LENGTH = 140;

/** Edits one of dictation's lists of what is said and what is then typed. */
export function PhraseList({ list }: { list: ListName }): JSX.Element {
  const { view, reload } = useSettings();
  const { title, one, description, example } = LISTS[list];
  const [open, setOpen] = useState<{ said?: string; isDeleting?: boolean }>();
  const entries = Object.entries(view[list]);
  const close = setOpen.bind(null, undefined);
  const remove = (said: string): Promise<void> =>
    ask('setSetting', { path: ['dictation', list, said] }).then(reload);
  return (
    <>
      <Group
        title={title}
        description={description}
        actions={
          <button class="small" onClick={setOpen.bind(null, {})}>
            <Icon of={Plus} />
            Add a {one}
          </button>
        }
      >
        {entries.length === 0 && (
          <Row
            title={`No ${list} yet`}
            description={`For example, say “${example.said}” to get “${example.typed}”.`}
          />
        )}
        {entries.map(([said, typed]) => (
          <Row
            key={said}
            title={said}
            description={
              typed.length > PREVIEW_LENGTH ? `${typed.slice(0, PREVIEW_LENGTH)}…` : typed
            }
          >
            <IconButton
              icon={Pencil}
              label={`Edit ${said}`}
              onPress={setOpen.bind(null, { said })}
            />
            <IconButton
              icon={Trash2}
              label={`Delete ${said}`}
              onPress={setOpen.bind(null, { said, isDeleting: true })}
            />
          </Row>
        ))}
      </Group>
      {open?.said !== undefined && open.isDeleting ? (
        <Dialog
          title={`Delete this ${one}?`}
          label="Delete"
          isDangerous
          onSubmit={remove.bind(null, open.said)}
          onClose={close}
        >
          <p>“{open.said}” will be typed just as you say it.</p>
        </Dialog>
      ) : (
        open && <PhraseDialog list={list} edited={open.said} onClose={close} />
      )}
    </>
  );
}

interface DialogProps {
  list: ListName;
  edited: string | undefined;
  onClose: () => void;
}

function PhraseDialog({ list, edited, onClose }: DialogProps): JSX.Element {
  const { view, reload } = useSettings();
  const { one, example, most, longest } = LISTS[list];
  const [draft, setDraft] = useDraft<{ said: string; typed: string }>(`${one} ${edited ?? ''}`);
  const [isChecked, setChecked] = useState(false);
  const form = draft ?? {
    said: edited ?? '',
    typed: edited === undefined ? '' : (view[list][edited] ?? ''),
  };
  const [said, typed] = [form.said.trim(), form.typed.trim()];
  const others = Object.keys(view[list]).filter((other) => other !== edited);
  const saidFault = firstFault(
    [!/[\p{L}\p{N}]/u.test(said), 'Enter the words that you will say.'],
    [said.length > MAX_PHRASE_LENGTH, `Use ${MAX_PHRASE_LENGTH} characters at most.`],
    [
      others.some((other) => other.toLowerCase() === said.toLowerCase()),
      `There is already a ${one} for these words.`,
    ],
    [others.length >= most, `There may be ${most} ${list} at most. Delete one first.`],
  );
  const typedFault = firstFault(
    [typed === '', 'Enter the text to type.'],
    [typed.length > longest, `Use ${longest} characters at most.`],
  );
  const save = async (): Promise<boolean> => {
    setChecked(Boolean(saidFault ?? typedFault));
    if (saidFault ?? typedFault) return false;
    const renamed =
      edited !== undefined && edited !== said ? [{ path: ['dictation', list, edited] }] : [];
    await ask('setSettings', {
      edits: [{ path: ['dictation', list, said], value: typed }, ...renamed],
    });
    await reload();
    setDraft(undefined);
    return true;
  };
  return (
    <Dialog
      title={edited === undefined ? `Add a ${one}` : `Edit the ${one}`}
      label="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <Group>
        <InputRow
          title="When I say"
          description={`Up to ${MAX_PHRASE_LENGTH} characters`}
          placeholder={example.said}
          value={form.said}
          outcome={isChecked ? saidFault : undefined}
          onInput={(text) => {
            setDraft({ ...form, said: text });
          }}
        />
        <InputRow
          kind={list === 'snippets' ? 'lines' : 'text'}
          title="Type this"
          description={`Up to ${longest} characters`}
          placeholder={example.typed}
          value={form.typed}
          outcome={isChecked ? typedFault : undefined}
          onInput={(text) => {
            setDraft({ ...form, typed: text });
          }}
        />
      </Group>
    </Dialog>
  );
}

function firstFault(...checks: [isWrong: boolean, text: string][]): Outcome | undefined {
  const text = checks.find(([isWrong]) => isWrong)?.[1];
  return text === undefined ? undefined : { text, failed: true };
}
