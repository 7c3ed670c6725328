import type { Compaction } from 'agent-harness';
import type { Places } from '../lib/places.ts';
import type { Redact } from '../lib/secrets/keys.ts';
import type { Memory } from '../services/memory/memory.ts';
import { groundSection } from '../services/workspace/prompt.ts';
import type { Workspace } from '../services/workspace/workspace.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { Toolbox } from './toolbox.ts';

export interface SystemPromptParts {
  places: Places;
  settings: SettingsFile;
  workspace: Workspace;
  toolbox: Pick<Toolbox, 'sections' | 'specs'>;
  memory: Memory;
  redact: Redact;
}

/** Gives the function that says what a conversation would start from now. A `quick` compaction asks no model. */
export function systemPrompt(parts: SystemPromptParts): (quick: boolean) => Promise<Compaction> {
  const { places, settings, workspace, toolbox, memory, redact } = parts;
  return async (quick) => {
    const sections = [
      await groundSection(places, settings.current.language),
      ...(await workspace.sections()),
      ...(await toolbox.sections()),
    ];
    return {
      system: sections.map(({ key, text }) => ({ key, text: redact(text) })),
      tools: toolbox.specs,
      memory,
      quick,
    };
  };
}
