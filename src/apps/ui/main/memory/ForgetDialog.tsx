import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Fact, Mentions } from '../../../../protocol/window/memory.ts';
import { listChanged } from '../conversations/ConversationList.tsx';
import { useAssistant } from '../assistant-state.ts';
import { sayDay } from '../../common/day-names.ts';
import { Dialog } from '../widgets/Dialog.tsx';
import { changeDraft } from '../widgets/drafts.ts';
import { Message } from '../widgets/Message.tsx';
import { ask, useAction } from '../window-api.ts';
import { plainLine } from './fact-parts.ts';
import { withoutLostLines, type FileDraft } from './file-draft.ts';
import { titleOfFile } from '../../common/file-names.ts';

/** This much of a request or a reply is enough to recognise it. */
const SHOWN_CHARACTERS = 300;

interface Props {
  fact: Fact;
  /** It is given the words that say what was done. */
  onForgotten: (words: string) => Promise<void>;
  onClose: () => void;
}

/** Shows all that will be erased with a fact, as the forget tool does. */
export function ForgetDialog({ fact, onForgotten, onClose }: Props): JSX.Element {
  const { name } = useAssistant();
  const [mentions, setMentions] = useState<Mentions | null>();
  const [erasesAll, setErasesAll] = useState(true);
  const { outcome, act } = useAction();
  // It is asked only once, so that the list can't change between being read and being agreed to.
  useEffect(
    act(() => ask('mentionsOfFact', fact).then(setMentions)),
    [],
  );
  const items = mentions ? itemsOf(mentions) : [];
  const isThorough = erasesAll && mentions !== null;
  const forget = async (): Promise<void> => {
    if (mentions === undefined)
      throw new Error('Nothing was forgotten, since the list of what would go isn’t ready.');
    await ask('forgetFact', { fact, mentions: isThorough ? mentions : null });
    listChanged();
    // The fact has gone by now. If a file can't be read, its draft is put right when it is next opened.
    await Promise.allSettled(
      [fact, ...(mentions?.notes ?? [])].map(({ file }) => forgetInDraft(file)),
    );
    await onForgotten(isThorough ? 'Forgotten.' : 'Removed from the list.');
  };
  return (
    <Dialog
      title="Forget this?"
      label={isThorough ? 'Forget for good' : 'Remove from the list'}
      busyLabel="Forgetting…"
      isDangerous
      onSubmit={forget}
      onClose={onClose}
    >
      <blockquote class="forgotten-fact" dir="auto">
        {plainLine(fact.text)}
      </blockquote>
      <Message outcome={outcome} />
      {mentions === undefined && !outcome && (
        <p class="quiet">Looking for where else it is mentioned…</p>
      )}
      {items.length > 0 && (
        <>
          <label class="forget-choice">
            <input
              type="checkbox"
              checked={erasesAll}
              onChange={({ currentTarget }) => {
                setErasesAll(currentTarget.checked);
              }}
            />
            Also erase these mentions of it
          </label>
          <ul class="boxed">
            {items.map(({ place, lines }) => (
              <li class="boxed-row">
                <p class="quiet">{place}</p>
                {lines.map((line) => (
                  <p dir="auto">{line}</p>
                ))}
              </li>
            ))}
          </ul>
        </>
      )}
      {mentions !== undefined && (
        <p class="quiet">
          {mentions === null && 'Its words are too common to look for elsewhere. '}
          {isThorough
            ? 'Copies in summaries, results, Activity and undo go too. This can’t be undone.'
            : `Only this line goes. ${name} may still recall the fact from other notes and past conversations.`}
        </p>
      )}
    </Dialog>
  );
}

async function forgetInDraft(name: string): Promise<void> {
  const current = await ask('readFile', { name });
  changeDraft<FileDraft>(name, (draft) => withoutLostLines(draft, current));
}

function itemsOf({ notes, exchanges, reminders }: Mentions): { place: string; lines: string[] }[] {
  return [
    ...notes.map(({ file, lines }) => ({
      place: file.startsWith('memory/') ? `Daily notes · ${titleOfFile(file)}` : titleOfFile(file),
      lines: lines.map(plainLine),
    })),
    ...exchanges.map(({ day, request, reply }) => ({
      place: `Conversation, ${sayDay(new Date(`${day}T00:00`))}`,
      lines: [`You: ${startOf(request)}`, ...(reply ? [`Reply: ${startOf(reply)}`] : [])],
    })),
    ...reminders.map(({ kind, label }) => ({
      place: `${kind === 'alarm' ? 'An' : 'A'} ${kind}`,
      lines: [label],
    })),
  ];
}

function startOf(text: string): string {
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}
