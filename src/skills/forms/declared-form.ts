// A skill describes its part of the Skills page with these.
import type { ToolOutput } from 'agent-harness';
import type { FieldOption, FieldWords } from '../../protocol/window/skills.ts';

/** Runs one of the skill's own tools, as long as it only reads or looks something up. Local only holds as ever. */
export type UseTool = (tool: string, input?: Record<string, unknown>) => Promise<ToolOutput>;

interface Setting extends FieldWords {
  /** The key's path in config.yaml has dots between its parts, as in `limits.steps`. */
  path: string;
}

export type SettingField =
  /** A tick is another word for a switch. */
  | (Setting & { kind: 'switch' | 'tick' | 'number' | 'folder' | 'folders' })
  | (Setting & { kind: 'choice'; options: FieldOption[] })
  | (Setting & {
      kind: 'text';
      /** It has a few seconds to refuse a new value by throwing, before that is saved. */
      check?: (text: string, use: UseTool) => Promise<void>;
    })
  /** The value goes to the keyring, and a tool reads it under the name `key`. */
  | (FieldWords & { kind: 'secret'; key: string });

export interface SkillTest<Values> {
  /** Says what pressing the button does. */
  description: string;
  /** Gives what it found, in words for the user, or throws. */
  run(parts: {
    use: UseTool;
    settings: Values;
    hasKey: (name: string) => boolean;
  }): Promise<string>;
}
