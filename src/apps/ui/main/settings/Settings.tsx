import { ArrowLeft, ChevronRight, SearchX } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../../common/Icon.tsx';
import { useNavigation } from '../navigation.ts';
import { Message, Problems } from '../widgets/Message.tsx';
import { NavButton } from '../widgets/NavButton.tsx';
import { EmptyState, Page } from '../widgets/Page.tsx';
import { RowSearchContext, useMatches, wordsOf } from '../widgets/row-search.ts';
import { SearchBox } from '../widgets/SearchBox.tsx';
import { useDaemon } from '../window-api.ts';
import { PANEL_NAMES, PANELS, type PanelName } from './panels.ts';
import { SettingsContext } from './setting-rows.tsx';

export function Settings({ page }: { page: PanelName }): JSX.Element {
  const { leaveSettings } = useNavigation();
  const [query, setQuery] = useState('');
  const { data, outcome, reload } = useDaemon('settings', {});
  const words = wordsOf(query);
  const endSearch = setQuery.bind(null, '');
  const { title, Content } = PANELS[page];
  return (
    <>
      <nav class="sidebar" aria-label="Settings">
        <button class="nav-button" onClick={leaveSettings}>
          <Icon of={ArrowLeft} />
          Back
        </button>
        <SearchBox label="Search settings" value={query} onInput={setQuery} />
        {PANEL_NAMES.map((name) => (
          <>
            {PANELS[name].startsSection && <hr />}
            <NavButton
              page={name}
              icon={PANELS[name].icon}
              label={PANELS[name].title}
              onPress={endSearch}
            />
          </>
        ))}
      </nav>
      <Page key={words.length > 0 || page} title={words.length > 0 ? 'Search results' : title}>
        <Message outcome={outcome} />
        <Problems problems={data?.problem ? [data.problem] : []} />
        {data && (
          <SettingsContext value={{ view: data, reload }}>
            {words.length > 0 ? <Results words={words} onLeave={endSearch} /> : <Content />}
          </SettingsContext>
        )}
      </Page>
    </>
  );
}

/** The style sheet hides the pages and groups in which nothing matched. */
function Results({ words, onLeave }: { words: string[]; onLeave: () => void }): JSX.Element {
  return (
    <div class="search-results">
      {PANEL_NAMES.map((name) => (
        <RowSearchContext key={name} value={{ words, around: PANELS[name].title }}>
          <Found name={name} onLeave={onLeave} />
        </RowSearchContext>
      ))}
      <EmptyState icon={SearchX} title="No settings found">
        Try another word.
      </EmptyState>
    </div>
  );
}

function Found({ name, onLeave }: { name: PanelName; onLeave: () => void }): JSX.Element {
  const { go } = useNavigation();
  const { title, icon, keywords, Content } = PANELS[name];
  const open = (): void => {
    onLeave();
    go({ page: name });
  };
  return (
    <section class={useMatches(keywords) ? 'found by-name' : 'found'}>
      <button class="plain found-page" onClick={open}>
        <Icon of={icon} />
        {title}
        <Icon of={ChevronRight} />
      </button>
      <Content />
    </section>
  );
}
