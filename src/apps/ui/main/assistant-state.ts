import { useState } from 'preact/hooks';
import { DEFAULT_NAME } from '../../../protocol/constants.ts';
import type { PendingFile, State } from '../../../protocol/events.ts';
import type { Job, WaitingTurn } from '../../../protocol/jobs.ts';
import { onMessage, useMessages } from './window-api.ts';

export interface AssistantState {
  /** The user may have given the assistant a name other than Jarvis. */
  name: string;
  state: State;
  muted: boolean;
  waiting: WaitingTurn[];
  jobs: Job[];
  attachments: PendingFile[];
  suggestions: string[];
}

let latest: AssistantState = {
  name: DEFAULT_NAME,
  state: 'idle',
  muted: false,
  waiting: [],
  jobs: [],
  attachments: [],
  suggestions: [],
};

// These arrive once when the window opens, so they are kept for the pages that are drawn later.
onMessage((message) => {
  if (message.type === 'name') latest = { ...latest, name: (document.title = message.name) };
  if (message.type === 'status') latest = { ...latest, state: message.state, muted: message.muted };
  if (message.type === 'backlog')
    latest = { ...latest, waiting: message.waiting, jobs: message.jobs };
  if (message.type === 'attachments') latest = { ...latest, attachments: message.files };
  if (message.type === 'suggestions') latest = { ...latest, suggestions: message.phrases };
});

export const assistantState = (): AssistantState => latest;

export function useAssistant(): AssistantState {
  const [, setSeen] = useState(latest);
  useMessages(() => {
    setSeen(latest);
  });
  return latest;
}

/** Gives a function that puts the assistant's present name into a sentence about Jarvis. A path is left as it is. */
export function useOwnName(): (sentence: string) => string {
  const { name } = useAssistant();
  return (sentence) => sentence.replace(/(?<![\w/])Jarvis(?![\w/])/g, () => name);
}
