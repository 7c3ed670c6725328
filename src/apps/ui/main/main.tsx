import { render, type JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { WindowPage } from '../../../protocol/window-api.ts';
import { Activity } from './Activity.tsx';
import { Conversations } from './Conversations.tsx';
import { connect, send, useMessages } from './window-api.ts';
import { Memory } from './Editor.tsx';
import { Privacy } from './Privacy.tsx';
import { Routines } from './Routines.tsx';
import { Settings } from './Settings.tsx';
import { Skills } from './Skills.tsx';
import { Timers } from './Timers.tsx';
import { Usage } from './Usage.tsx';
import { Welcome } from './Welcome.tsx';

const PAGES: Record<Exclude<WindowPage, 'welcome'>, [title: string, page: () => JSX.Element]> = {
  conversations: ['Conversations', Conversations],
  activity: ['Activity', Activity],
  memory: ['Memory', Memory],
  timers: ['Timers', Timers],
  routines: ['Routines', Routines],
  skills: ['Skills', Skills],
  usage: ['Usage', Usage],
  privacy: ['Privacy', Privacy],
  settings: ['Settings', Settings],
};

function Main(): JSX.Element | null {
  const [page, setPage] = useState<WindowPage>();
  useMessages((message) => {
    if (message.type === 'page') setPage(message.page);
  });
  useLayoutEffect(connect, []);
  if (!page) return null;
  if (page === 'welcome') return <Welcome onDone={window.close.bind(window)} />;
  const [title, Page] = PAGES[page];
  return (
    <>
      <nav aria-label="Pages">
        {Object.entries(PAGES).map(([name, [label]]) => (
          <button
            aria-current={name === page && 'page'}
            onClick={setPage.bind(null, name as WindowPage)}
          >
            {label}
          </button>
        ))}
        {/* A desktop may have no tray to quit from. */}
        <button class="quit" onClick={send.bind(null, { type: 'quit' })}>
          Quit Jarvis
        </button>
      </nav>
      <main key={page} tabIndex={0} aria-labelledby="title">
        <h1 id="title">{title}</h1>
        <Page />
      </main>
    </>
  );
}

render(<Main />, document.body);
