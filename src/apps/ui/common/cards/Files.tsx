import { FileText, Folder, FolderOpen } from 'lucide';
import type { JSX } from 'preact';
import { QUIET_PRESSES } from '../../../../protocol/hud.ts';
import { Icon, IconButton } from '../Icon.tsx';
import { More } from './More.tsx';
import { press, type CardProps } from './press.ts';

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';

/** The gate asks before a file that is a program is opened. */
export function Files({ card, send }: CardProps<'files'>): JSX.Element {
  const open = (text: string, path: string): void => {
    send(press(text, 'opensFiles', { path }));
  };
  return (
    <>
      <ul class="file-rows">
        {card.entries.map(({ name, detail, quote, path }) => {
          const isFolder = name.endsWith('/');
          const request = isFolder ? QUIET_PRESSES.openFolder : QUIET_PRESSES.openFile;
          return (
            <li>
              <button class="whole-row" title={path} onClick={open.bind(null, request, path)}>
                <Icon of={isFolder ? Folder : FileText} />
                <span class="grow file-name">
                  <span class="for-readers">Open </span>
                  <bdi>{name}</bdi>
                </span>
                <span class="quiet">{detail}</span>
              </button>
              <IconButton
                class="plain small"
                icon={FolderOpen}
                label={`Show the folder of ${name}`}
                onPress={open.bind(null, QUIET_PRESSES.openFolder, folderOf(path))}
              />
              {quote && (
                <q class="quiet" dir="auto">
                  {quote}
                </q>
              )}
            </li>
          );
        })}
      </ul>
      <More card={card} />
    </>
  );
}
