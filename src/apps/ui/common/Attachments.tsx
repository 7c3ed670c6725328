import type { JSX } from 'preact';
import { ATTACHED } from '../../../protocol/constants.ts';
import type { PendingFile } from '../../../protocol/events.ts';
import type { UserCommand } from '../../../protocol/shell-channel.ts';
import { bridge } from './bridge.ts';

type Send = (message: UserCommand) => void;

let sending = Promise.resolve();

/** Resolves once the files given so far are on their way, so that a request can't overtake them. */
export const afterAttaching = (): Promise<void> => sending;

export function attachFiles(files: File[], send: Send): void {
  // The one past the limit is sent too, so that the user is told.
  for (const file of files.slice(0, ATTACHED.files + 1))
    sending = sending.then(async () => {
      const bytes =
        file.size > ATTACHED.bytes ? undefined : await file.bytes().catch(() => undefined);
      send({ type: 'attach', name: bridge().pathOf(file) || file.name, size: file.size, bytes });
    });
}

/** Attaches the files that are dropped or pasted anywhere in the window, until the function that it gives is called. */
export function acceptFiles(send: Send): () => void {
  const take = (event: Event, data: DataTransfer | null): void => {
    if (!data?.files.length) return;
    // A spreadsheet copies its cells as text and as a picture, and the text is what was meant.
    const isText =
      event.type === 'paste' &&
      data.getData('text/plain') !== '' &&
      [...data.files].every((file) => bridge().pathOf(file) === '');
    if (isText) return;
    event.preventDefault();
    attachFiles([...data.files], send);
  };
  const highlight = (on: boolean): void => {
    document.body.classList.toggle('dropping', on);
  };
  const listening = new AbortController();
  const on = <Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ): void => {
    addEventListener(type, listener, { signal: listening.signal });
  };
  on('paste', (event) => {
    take(event, event.clipboardData);
  });
  on('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    highlight(true);
  });
  on('dragleave', highlight.bind(null, false));
  on('drop', (event) => {
    highlight(false);
    take(event, event.dataTransfer);
  });
  return listening.abort.bind(listening);
}

export const baseName = (name: string): string => name.replace(/.*\//s, '');

export function Attachments({
  files,
  send,
}: {
  files: PendingFile[];
  send: Send;
}): JSX.Element | null {
  if (files.length === 0) return null;
  return (
    <section class="attachments">
      <ul class="chips" aria-label="Files for your next request">
        {files.map(({ id, name, isRead }) => (
          <li key={id} title={name} aria-busy={!isRead}>
            <bdi class="one-line">{baseName(name)}</bdi>
            {!isRead && <span class="quiet">Reading…</span>}
            <button
              class="plain small"
              aria-label={`Remove ${baseName(name)}`}
              onClick={() => {
                send({ type: 'detach', id });
                document.querySelector<HTMLElement>('.request-box')?.focus();
              }}
            >
              ✕
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
