import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Page } from '../widgets/Page.tsx';
import { Facts } from './Facts.tsx';
import { Files } from './Files.tsx';

const VIEWS = ['Facts', 'Files'] as const;

export function Memory(): JSX.Element {
  const [view, setView] = useState<(typeof VIEWS)[number]>('Facts');
  const switcher = (
    <div class="memory-views" role="group" aria-label="View">
      {VIEWS.map((name) => (
        <button aria-pressed={name === view} onClick={setView.bind(null, name)}>
          {name}
        </button>
      ))}
    </div>
  );
  return (
    <Page title="Memory" actions={switcher}>
      {view === 'Facts' ? <Facts /> : <Files />}
    </Page>
  );
}
