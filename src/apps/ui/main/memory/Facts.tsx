import { Brain, Plus, SearchX } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Fact, FactInFile, FactKind } from '../../../../protocol/window/memory.ts';
import { Icon } from '../../common/Icon.tsx';
import { useAssistant } from '../assistant-state.ts';
import { listChanged } from '../conversations/ConversationList.tsx';
import { useDraft } from '../widgets/drafts.ts';
import { Group } from '../widgets/Group.tsx';
import { Message } from '../widgets/Message.tsx';
import { EmptyState } from '../widgets/Page.tsx';
import { SearchBox } from '../widgets/SearchBox.tsx';
import { ask, useAction, useDaemon } from '../window-api.ts';
import { FactRow } from './FactRow.tsx';
import { titleOfFile } from '../../common/file-names.ts';
import { ForgetDialog } from './ForgetDialog.tsx';

const AT_FIRST = { about: 20, lasting: 20, daily: 20 };
const MORE = 100;

/** Holds what the user has typed for a fact, until it is saved or cancelled. */
interface Correction {
  fact: Fact;
  text: string;
}

const keyOf = ({ file, text }: FactInFile): string => `${file}\n${text}`;

export function Facts(): JSX.Element {
  const { name } = useAssistant();
  const [query, setQuery] = useState('');
  const [counts, setCounts] = useState(AT_FIRST);
  const { data, outcome, reload } = useDaemon('facts', { query, counts });
  const [corrections = [], setCorrections] = useDraft<Correction[]>('corrections of facts');
  const [forgetting, setForgetting] = useState<Fact>();
  const [notice, setNotice] = useState<string>();

  const setTyped = (fact: Fact, text: string | undefined): void => {
    const others = corrections.filter((other) => keyOf(other.fact) !== keyOf(fact));
    setCorrections(text === undefined ? others : [...others, { fact, text }]);
  };
  const rowOf = (fact: Fact): JSX.Element => (
    <FactRow
      key={keyOf(fact)}
      fact={fact}
      typed={corrections.find((one) => keyOf(one.fact) === keyOf(fact))?.text}
      onType={setTyped.bind(null, fact)}
      onCorrected={reload}
      onForget={setForgetting.bind(null, fact)}
    />
  );
  const moreOf = (kind: FactKind, label: string): JSX.Element | undefined =>
    data?.[kind].hasMore ? (
      <li key="more" class="boxed-row more-facts">
        <button
          class="plain"
          onClick={setCounts.bind(null, { ...counts, [kind]: counts[kind] + MORE })}
        >
          {label}
        </button>
      </li>
    ) : undefined;

  const shown = Object.values(data ?? {}).flatMap(({ facts }) => facts.map(keyOf));
  // The fact may have been replaced meanwhile, or be further down than the list reaches.
  const strays = corrections.filter(({ fact }) => data && !shown.includes(keyOf(fact)));
  const daily = data?.daily.facts ?? [];
  const days = [...new Set(daily.map(({ file }) => file))];
  return (
    <>
      <div class="fact-tools">
        <SearchBox
          label="Search memory"
          value={query}
          onInput={(text) => {
            setQuery(text);
            setCounts(AT_FIRST);
            setNotice(undefined);
          }}
        />
        <AddFact
          onAdded={async () => {
            setQuery('');
            setNotice(undefined);
            await reload();
          }}
        />
        <Message outcome={outcome ?? (notice ? { text: notice, failed: false } : undefined)} />
      </div>
      {strays.length > 0 && query === '' && (
        <Group title="Corrections that you haven’t saved">
          {strays.map(({ fact }) => rowOf(fact))}
        </Group>
      )}
      {data && shown.length === 0 && query.trim() === '' && (
        <EmptyState icon={Brain} title="Nothing remembered yet">
          <p>
            Tell {name} something, such as “Remember that I’m allergic to peanuts”, or add it above.
          </p>
        </EmptyState>
      )}
      {data && shown.length === 0 && query.trim() !== '' && (
        <EmptyState icon={SearchX} title="No facts found">
          <p>Try fewer words, or part of a word.</p>
        </EmptyState>
      )}
      {data && data.about.facts.length > 0 && (
        <Group title="About you">
          {data.about.facts.map(rowOf)}
          {moreOf('about', 'Show more about you')}
        </Group>
      )}
      {data && data.lasting.facts.length > 0 && (
        <Group title="Things to remember">
          {data.lasting.facts.map(rowOf)}
          {moreOf('lasting', 'Show older facts')}
        </Group>
      )}
      {days.map((file) => (
        <Group key={file} title={`Daily notes · ${titleOfFile(file)}`}>
          {daily.filter((fact) => fact.file === file).map(rowOf)}
          {file === days.at(-1) && moreOf('daily', 'Show older notes')}
        </Group>
      ))}
      {forgetting && (
        <ForgetDialog
          fact={forgetting}
          onForgotten={async (words) => {
            setTyped(forgetting, undefined);
            setNotice(words);
            // A conversation in the sidebar may have been named after the fact.
            listChanged();
            await reload();
          }}
          onClose={setForgetting.bind(null, undefined)}
        />
      )}
    </>
  );
}

function AddFact({ onAdded }: { onAdded: () => Promise<void> }): JSX.Element {
  const [text = '', setText] = useDraft<string>('new fact');
  const { outcome, busy, act } = useAction();
  const add = act(async () => {
    const replaced = await ask('addFact', { text });
    setText(undefined);
    await onAdded();
    return replaced.length > 0
      ? `Remembered. It replaces “${replaced.join('” and “')}”`
      : undefined;
  });
  return (
    <form
      class="add-fact"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) add();
      }}
    >
      <input
        aria-label="Something to remember"
        placeholder="Something to remember"
        dir="auto"
        readOnly={busy}
        value={text}
        onInput={({ currentTarget }) => {
          setText(currentTarget.value);
        }}
      />
      <button>
        <Icon of={Plus} />
        Add
      </button>
      <Message outcome={busy ? undefined : outcome} />
    </form>
  );
}
