import { AudioLines, Cpu, Ear, Search } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { DownloadView } from '../../../../../protocol/window/models.ts';
import { Dialog } from '../../widgets/Dialog.tsx';
import { Group } from '../../widgets/Group.tsx';
import { useIsSearching } from '../../widgets/row-search.ts';
import { DownloadRow } from './DownloadRow.tsx';
import type { Downloads } from './use-downloads.ts';

const ICONS = { language: Cpu, recogniser: Ear, voice: AudioLines, embedder: Search };

/** Lists what is on this computer or on its way, and the rest of the catalogue when asked. */
export function DownloadList({ downloads }: { downloads: Downloads }): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const [removed, setRemoved] = useState<DownloadView>();
  // A row stays after its model has been removed or cancelled, so that the focus and any message stay too.
  const [seen] = useState(new Set<string>());
  for (const { id, state, use } of downloads.all) if (state !== 'available' || use) seen.add(id);
  const isSearching = useIsSearching();
  const shown = downloads.all.filter(({ id }) => showsAll || isSearching || seen.has(id));
  return (
    <>
      <Group
        title="Downloads"
        description="These models, recognisers and voices run on this computer."
        actions={
          !isSearching && (
            <button class="small" onClick={setShowsAll.bind(null, !showsAll)}>
              {showsAll ? 'Show fewer' : 'Show all'}
            </button>
          )
        }
      >
        {shown.map((model) => (
          <DownloadRow
            key={model.id}
            icon={ICONS[model.kind]}
            model={model}
            downloads={downloads}
            // For a model in use, the refusal says what to change first.
            onRemove={
              model.use ? () => void downloads.remove(model.id) : setRemoved.bind(null, model)
            }
          />
        ))}
      </Group>
      {removed && (
        <Dialog
          title={`Remove ${removed.title}?`}
          label="Remove"
          isDangerous
          onSubmit={() => downloads.remove(removed.id)}
          onClose={setRemoved.bind(null, undefined)}
        >
          <p>Its files are deleted from this computer. You can download it again.</p>
        </Dialog>
      )}
    </>
  );
}
