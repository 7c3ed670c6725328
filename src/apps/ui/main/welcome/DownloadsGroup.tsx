import { AudioLines, Brain, CloudOff, Ear, Search } from 'lucide';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { DownloadRow } from '../settings/models/DownloadRow.tsx';
import { useDownloads, type Downloads } from '../settings/models/use-downloads.ts';
import { Group } from '../widgets/Group.tsx';
import { Row } from '../widgets/Row.tsx';
import { ask, failureOf, type Outcome } from '../window-api.ts';

const ICONS = { language: Brain, recogniser: Ear, voice: AudioLines, embedder: Search };

export interface FirstDownloads {
  downloads: Downloads;
  /** These models have been seen downloading. Their rows stay when they are done. */
  seen: Set<string>;
  failure: Outcome | undefined;
  /** Fetches what the chosen model and the speech need, in the background. */
  fetch: () => void;
}

export function useFirstDownloads(): FirstDownloads {
  const downloads = useDownloads();
  const [failure, setFailure] = useState<Outcome>();
  const latest = useRef({ seen: new Set<string>(), fetches: 0 }).current;
  for (const { id, state } of downloads.all) if (state === 'downloading') latest.seen.add(id);
  const fetch = (): void => {
    const number = ++latest.fetches;
    setFailure(undefined);
    ask('fetchModels', {}).catch((error: unknown) => {
      // The user may have gone back and chosen another model meanwhile.
      if (number === latest.fetches) setFailure(failureOf(error));
    });
  };
  return { downloads, seen: latest.seen, failure, fetch };
}

export function DownloadsGroup({ first }: { first: FirstDownloads }): JSX.Element | null {
  const { downloads, seen, failure, fetch } = first;
  const models = downloads.all.filter(({ id }) => seen.has(id));
  if (models.length === 0 && !failure) return null;
  const retry = (): void => {
    document.querySelector('h1')?.focus({ preventScroll: true });
    fetch();
  };
  return (
    <Group
      title="Downloads"
      description="You don't have to wait. They go on when you close this window."
    >
      {models.map((model) => (
        <DownloadRow key={model.id} icon={ICONS[model.kind]} model={model} downloads={downloads} />
      ))}
      {failure && (
        <Row icon={CloudOff} title="Something isn't ready" outcome={failure}>
          <button onClick={retry}>Try again</button>
        </Row>
      )}
    </Group>
  );
}
