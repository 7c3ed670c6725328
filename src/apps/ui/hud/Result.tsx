import { Inbox, Mic } from 'lucide';
import type { JSX } from 'preact';
import type { ResultEntry } from '../../../protocol/hud.ts';
import { Icon } from '../common/Icon.tsx';
import { Markdown } from '../common/Markdown.tsx';
import { send } from './send.ts';

/** Shows what a job or a routine has come up with, or dictated text that couldn't be typed. */
export function Result({ title, task, text, isMarkdown, dictation }: ResultEntry): JSX.Element {
  return (
    <div class="card result" role="status">
      <h2>
        <Icon of={dictation ? Mic : Inbox} />
        <span class={task ? 'one-line' : undefined}>
          {title} <span class="quiet">{task?.replace(/\s+/g, ' ')}</span>
        </span>
      </h2>
      {text && (
        <div class={isMarkdown ? 'text formatted' : 'text'} tabIndex={isMarkdown ? undefined : 0}>
          {isMarkdown ? <Markdown text={text} /> : text}
        </div>
      )}
      {dictation && (
        <div class="card-actions">
          <button onClick={reuse(dictation, 'copy')}>Copy</button>
          <button onClick={reuse(dictation, 'type')}>Type it here</button>
        </div>
      )}
    </div>
  );
}

const reuse = (id: string, how: 'copy' | 'type') => (): void => {
  send({ type: 'reuse_dictation', id, how });
  send({ type: 'close' });
};
