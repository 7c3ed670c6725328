import { ArrowUp, Mic, Paperclip, Square } from 'lucide';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import {
  acceptFiles,
  afterAttaching,
  attachFiles,
  Attachments,
} from '../../common/Attachments.tsx';
import { sendCommand } from '../../common/bridge.ts';
import { IconButton } from '../../common/Icon.tsx';
import { useAssistant } from '../assistant-state.ts';
import { useDraft } from '../widgets/drafts.ts';
import { useMessages } from '../window-api.ts';

interface Props {
  conversation: string;
  /** Resolves to whether the request was taken. If it wasn't, its text stays in the box. */
  onSend: (text: string) => Promise<boolean>;
  onTalk: () => void;
  /** It is absent while nothing runs in this conversation. */
  onStop: (() => void) | undefined;
}

export const draftKeyOf = (conversation: string): string => `message ${conversation}`;

export function Composer({ conversation, onSend, onTalk, onStop }: Props): JSX.Element {
  const { name, state, muted, attachments } = useAssistant();
  const [text = '', setDraft] = useDraft<string>(draftKeyOf(conversation));
  const [box, chooser] = [useRef<HTMLTextAreaElement>(null), useRef<HTMLInputElement>(null)];
  const isSending = useRef(false);
  useLayoutEffect(() => acceptFiles(sendCommand), []);
  const submit = async (): Promise<void> => {
    if (text.trim() === '' || isSending.current) return;
    isSending.current = true;
    await afterAttaching();
    const wasTaken = await onSend(text);
    isSending.current = false;
    // The user may have typed on while a large file was being read.
    const typed = box.current?.value ?? text;
    if (wasTaken && typed.startsWith(text)) setDraft(typed.slice(text.length) || undefined);
    box.current?.focus();
  };
  const isListening = state === 'listening';
  return (
    <div class="composer">
      <Attachments files={attachments} send={sendCommand} />
      {isListening && <Listening />}
      <div class="composer-line">
        <IconButton
          icon={Paperclip}
          label="Attach files"
          onPress={() => chooser.current?.click()}
        />
        <input
          ref={chooser}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            attachFiles([...(currentTarget.files ?? [])], sendCommand);
            currentTarget.value = '';
          }}
        />
        <textarea
          ref={box}
          class="grow request-box"
          rows={1}
          dir="auto"
          aria-label="Message"
          placeholder={`Message ${name}`}
          value={text}
          onInput={({ currentTarget }) => {
            setDraft(currentTarget.value || undefined);
          }}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
            event.preventDefault();
            void submit();
          }}
        />
        <IconButton
          class={isListening ? 'primary' : 'plain'}
          icon={Mic}
          label={isListening ? 'Stop listening' : muted ? 'The microphone is muted' : 'Talk'}
          disabled={muted}
          onPress={isListening ? sendCommand.bind(null, { type: 'stop' }) : onTalk}
        />
        {onStop && text.trim() === '' ? (
          <IconButton class="primary" icon={Square} label="Stop" onPress={onStop} />
        ) : (
          <IconButton
            class={text.trim() === '' ? 'plain' : 'primary'}
            icon={ArrowUp}
            label="Send"
            onPress={() => void submit()}
          />
        )}
      </div>
    </div>
  );
}

function Listening(): JSX.Element {
  const [level, setLevel] = useState<number>();
  const [words, setWords] = useState('');
  useMessages((message) => {
    if (message.type === 'level') setLevel(Math.round(message.level * 6) / 6);
    if (message.type === 'partial') setWords(message.text);
  });
  return (
    <p class="hearing" role="status">
      <span class="hearing-level" style={{ scale: 0.5 + (level ?? 0) / 2 }} />
      {/* "Listening" is the cue to speak, so it waits until sound really arrives. */}
      {words || (level === undefined ? 'Opening the microphone…' : 'Listening…')}
    </p>
  );
}
