import { Smile } from 'lucide';
import type { JSX } from 'preact';
import { useAssistant } from '../assistant-state.ts';
import { TextRow } from '../widgets/text-rows.tsx';
import { ask } from '../window-api.ts';

/** Shows the assistant's name, and renames it. */
export function NameRow(): JSX.Element {
  const { name } = useAssistant();
  return (
    <TextRow
      icon={Smile}
      title="Assistant's name"
      description="This is also the wake word."
      keywords="rename call identity"
      draftKey="assistant name"
      placeholder="Jarvis"
      value={name}
      onSave={(text) => ask('renameAssistant', { name: text })}
    />
  );
}
