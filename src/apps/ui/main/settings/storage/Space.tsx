import { Brain, Cpu, MessagesSquare, ScrollText, Undo2, Zap } from 'lucide';
import type { JSX } from 'preact';
import type { SpaceUsed } from '../../../../../protocol/window/storage.ts';
import { useOwnName } from '../../assistant-state.ts';
import { useNavigation } from '../../navigation.ts';
import { Group } from '../../widgets/Group.tsx';
import { useIsSearching } from '../../widgets/row-search.ts';
import { Row, type RowText } from '../../widgets/Row.tsx';
import { ask, useAction } from '../../window-api.ts';
import { saySize } from './sizes.ts';

const PARTS: Record<keyof SpaceUsed, RowText & { description: string }> = {
  history: {
    icon: MessagesSquare,
    title: 'Conversations and history',
    description: 'What was said, and the list of what Jarvis did.',
  },
  undo: {
    icon: Undo2,
    title: 'Undo copies',
    description: 'What files held before Jarvis changed them.',
  },
  models: {
    icon: Cpu,
    title: 'Downloaded models',
    description: 'For hearing, speaking and answering on this computer.',
  },
  memory: {
    icon: Brain,
    title: 'Memory',
    description: 'Notes, lists and the index that searches them and your history.',
  },
  caches: {
    icon: Zap,
    title: 'Caches',
    description: 'Text read from documents and recordings, and other work that can be redone.',
  },
  logs: {
    icon: ScrollText,
    title: 'Logs',
    description: 'Recent errors. They never hold what was said.',
  },
};
const NAMES = Object.keys(PARTS) as (keyof SpaceUsed)[];

interface Props {
  used: SpaceUsed | undefined;
  onChanged: () => Promise<void>;
}

/** Shows what takes the space, as a bar and as rows. */
export function Space({ used, onChanged }: Props): JSX.Element {
  const { go } = useNavigation();
  const withName = useOwnName();
  const isSearching = useIsSearching();
  const { outcome, busy, act } = useAction();
  const clear = act(async () => {
    await ask('clearCaches', {}).finally(onChanged);
    return 'The caches are cleared.';
  });
  const total = used && NAMES.reduce((sum, name) => sum + used[name], 0);
  return (
    <Group>
      {!isSearching && (
        <li class="boxed-row storage-total">
          <p>
            <b>{total === undefined ? 'Measuring…' : saySize(total)}</b>
            {total !== undefined && <span class="quiet"> used on this computer</span>}
          </p>
          <div class="storage-bar" aria-hidden="true">
            {NAMES.map((name, at) =>
              used?.[name] ? <i class={`shade-${at}`} style={{ flexGrow: used[name] }} /> : null,
            )}
          </div>
        </li>
      )}
      {NAMES.map((name, at) => (
        <Row
          {...PARTS[name]}
          description={withName(PARTS[name].description)}
          outcome={name === 'caches' && !busy ? outcome : undefined}
        >
          {name === 'models' && !isSearching && (
            <button onClick={go.bind(null, { page: 'models' })}>Manage models</button>
          )}
          {name === 'caches' && (
            <button aria-disabled={busy} onClick={busy ? undefined : clear}>
              Clear caches
            </button>
          )}
          {!isSearching && (
            <>
              <span class="storage-size">{used && saySize(used[name])}</span>
              <i class={`colour-key shade-${at}`} />
            </>
          )}
        </Row>
      ))}
    </Group>
  );
}
