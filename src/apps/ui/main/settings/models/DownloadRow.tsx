import type { IconNode } from 'lucide';
import type { JSX } from 'preact';
import type { DownloadView } from '../../../../../protocol/window/models.ts';
import { Row } from '../../widgets/Row.tsx';
import { sizeText, type Downloads } from './use-downloads.ts';

interface Props {
  model: DownloadView;
  downloads: Downloads;
  icon?: IconNode;
  /** Without this, an installed model has no button. */
  onRemove?: () => void;
}

const KINDS = {
  language: 'Language model',
  recogniser: 'Speech recogniser',
  voice: 'Voice',
  embedder: 'Memory search',
};

export function statusOf({ state, bytes, done, isTooLarge, isRemovable }: DownloadView): string {
  if (state === 'downloading')
    return done < bytes ? `${sizeText(done)} of ${sizeText(bytes)}` : 'Getting it ready…';
  if (state === 'installed')
    return isRemovable ? `Downloaded (${sizeText(bytes)})` : 'Came with the app';
  if (state === 'damaged') return 'Its files are damaged. Download it again.';
  const size = `${sizeText(bytes)} to download`;
  return isTooLarge ? `${size}. It needs more memory than this computer has.` : size;
}

export function DownloadBar({ model }: { model: DownloadView }): JSX.Element {
  const { title, done, bytes } = model;
  return (
    <progress class="download-bar" aria-label={`Download of ${title}`} value={done} max={bytes} />
  );
}

/** Shows a model's size and the progress of its download, with the one button that fits its state. */
export function DownloadRow({ model, downloads, icon, onRemove }: Props): JSX.Element {
  const { id, title, state, use, isRemovable } = model;
  const fetch = { label: 'Download', press: () => void downloads.start(id) };
  // It is the same button in every state, so that it keeps the focus.
  const button = {
    available: fetch,
    damaged: fetch,
    downloading: { label: 'Cancel', press: () => void downloads.cancel(id) },
    installed: onRemove && isRemovable ? { label: 'Remove', press: onRemove } : undefined,
  }[state];
  return (
    <Row
      icon={icon}
      title={title}
      description={`${KINDS[model.kind]} · ${statusOf(model)}`}
      keywords="download"
      outcome={downloads.failures[id]}
      below={state === 'downloading' && <DownloadBar model={model} />}
    >
      {use && state === 'installed' && <span class="badge good">In use</span>}
      {button && (
        <button type="button" aria-label={`${button.label} ${title}`} onClick={button.press}>
          {button.label}
        </button>
      )}
    </Row>
  );
}
