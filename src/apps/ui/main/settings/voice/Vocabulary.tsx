import { BookA, X } from 'lucide';
import type { JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { MAX_PHRASE_LENGTH, MAX_VOCABULARY } from '../../../../../protocol/word-limits.ts';
import { IconButton } from '../../../common/Icon.tsx';
import { useDraft } from '../../widgets/drafts.ts';
import { Group } from '../../widgets/Group.tsx';
import { describedBy, Row } from '../../widgets/Row.tsx';
import { ask, useAction } from '../../window-api.ts';
import { useSettings } from '../setting-rows.tsx';

export function Vocabulary(): JSX.Element {
  const { view, reload } = useSettings();
  const [id, box] = [useId(), useRef<HTMLInputElement>(null)];
  const [typed = '', setTyped] = useDraft<string>('vocabulary');
  const { outcome, act } = useAction();
  const add = act(async () => {
    const phrase = typed.trim();
    if (phrase === '') throw new Error('Enter a name or a phrase first.');
    if (phrase.length > MAX_PHRASE_LENGTH)
      throw new Error(`Use ${MAX_PHRASE_LENGTH} characters at most.`);
    await ask('changeVocabulary', { phrase, isWanted: true });
    // The user may have begun the next word meanwhile.
    if (box.current?.value === typed) setTyped(undefined);
    await reload();
  });
  const remove = act(async (phrase: string) => {
    await ask('changeVocabulary', { phrase, isWanted: false });
    box.current?.focus();
    await reload();
  });
  const list = (
    <ul class="chips vocabulary-list" aria-label="Vocabulary">
      {[...new Set(view.vocabulary)].map((phrase) => (
        <li key={phrase}>
          <span dir="auto">{phrase}</span>
          <IconButton
            class="plain small"
            icon={X}
            label={`Remove ${phrase}`}
            onPress={remove.bind(null, phrase)}
          />
        </li>
      ))}
    </ul>
  );
  return (
    <Group
      title="Vocabulary"
      description="The recogniser favours these names and phrases, and spells them as you do."
    >
      <Row
        icon={BookA}
        title="New word"
        description={`Up to ${MAX_VOCABULARY}, of ${MAX_PHRASE_LENGTH} characters each`}
        keywords={view.vocabulary.join(' ')}
        control={id}
        outcome={outcome}
        below={view.vocabulary.length > 0 && list}
      >
        <input
          ref={box}
          id={id}
          class="text"
          placeholder="Siobhan"
          aria-describedby={describedBy(id)}
          aria-invalid={outcome?.failed}
          value={typed}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
          }}
          onKeyDown={({ key, isComposing }) => {
            if (key === 'Enter' && !isComposing) add();
          }}
        />
        <button onClick={add}>Add word</button>
      </Row>
    </Group>
  );
}
