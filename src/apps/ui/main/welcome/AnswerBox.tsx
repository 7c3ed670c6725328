import { ArrowUp, Mic } from 'lucide';
import type { JSX } from 'preact';
import { MAX_TEXT } from '../../../../protocol/constants.ts';
import { IconButton } from '../../common/Icon.tsx';
import { useAssistant } from '../assistant-state.ts';
import { useDraft } from '../widgets/drafts.ts';
import { send } from '../window-api.ts';

/** With no text, the user wants to answer aloud. */
export function AnswerBox({ onAnswer }: { onAnswer: (text?: string) => void }): JSX.Element {
  const [text = '', setText] = useDraft<string>('welcome answer');
  const isListening = useAssistant().state === 'listening';
  const submit = (): void => {
    if (text.trim() === '') return;
    onAnswer(text.trim());
    setText(undefined);
  };
  return (
    <div class="welcome-answer">
      <input
        aria-label="Your answer"
        placeholder={isListening ? 'Listening…' : 'Type here'}
        maxLength={MAX_TEXT}
        value={text}
        onInput={({ currentTarget }) => {
          setText(currentTarget.value || undefined);
        }}
        onKeyDown={({ key, isComposing }) => {
          if (key === 'Enter' && !isComposing) submit();
        }}
      />
      <IconButton
        class={isListening ? 'primary' : 'plain'}
        icon={Mic}
        label={isListening ? 'Stop listening' : 'Speak'}
        onPress={() => {
          if (isListening) send({ type: 'stop' });
          else onAnswer();
        }}
      />
      <IconButton
        class={text.trim() ? 'primary' : 'plain'}
        icon={ArrowUp}
        label="Send"
        onPress={submit}
      />
    </div>
  );
}
