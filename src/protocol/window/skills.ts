import { z } from 'zod';
import { MAX_FOLDERS } from '../form-limits.ts';
import type { PAGES } from '../constants.ts';
import { FieldText } from './forms.ts';
import { ById, Nothing } from './inputs.ts';

/** These are the names that the pictures have at lucide.dev. */
export type SkillIcon =
  | 'AlarmClock'
  | 'AppWindow'
  | 'AudioLines'
  | 'Blocks'
  | 'BookOpen'
  | 'Brain'
  | 'Calculator'
  | 'CalendarDays'
  | 'CloudSun'
  | 'Cpu'
  | 'Files'
  | 'FolderGit2'
  | 'Globe'
  | 'Hourglass'
  | 'ListChecks'
  | 'Mail'
  | 'MessageCircle'
  | 'MousePointer2'
  | 'Music'
  | 'PenLine'
  | 'Repeat'
  | 'SquareTerminal'
  | 'Undo2'
  | 'Wrench';

export interface AboutSkill {
  title: string;
  icon: SkillIcon;
  /** Says in a sentence what the skill does for the user. */
  description: string;
  /** The skill is set up on this page of the main window. */
  page?: (typeof PAGES)[number];
}

export interface FieldWords {
  label: string;
  description?: string;
  /** An empty box shows this. */
  placeholder?: string;
}

export interface FieldOption {
  /** The empty value stands for the default. */
  value: string;
  label: string;
}

export type FieldView = FieldWords & { id: string } & (
    | { kind: 'switch'; value: boolean }
    | { kind: 'choice'; value: string; options: FieldOption[] }
    | { kind: 'text' | 'number' | 'folder'; value: string }
    | { kind: 'folders'; value: string[] }
    | { kind: 'secret'; place: 'keyring' | 'file' | 'environment' | undefined }
  );

export interface ToolView {
  name: string;
  description: string;
  level: string;
}

export interface SkillView extends AboutSkill {
  id: string;
  fields: FieldView[];
  /** Says what its test does, if it has one. */
  test?: string;
  tools: ToolView[];
}

interface SkillsView {
  builtIn: SkillView[];
  ownTools: SkillView[];
  installed: { name: string; description: string }[];
  problems: string[];
  /** Each names something in the user's files that bends its format. */
  notes: string[];
}

/** Text is given as the user typed it, and empty text stands for the default. */
export const FieldValue = z.union([z.boolean(), FieldText, z.array(FieldText).max(MAX_FOLDERS)]);
export type FieldValue = z.infer<typeof FieldValue>;

export const skillMethods = {
  skills: { input: Nothing, output: z.custom<SkillsView>() },
  setSkillField: { input: ById.extend({ field: z.string(), value: FieldValue }), output: z.void() },
  /** Gives what the test found. */
  testSkill: { input: ById, output: z.string() },
  /** Lists the folders whose paths start as the typed text does. */
  completeFolder: { input: z.object({ typed: FieldText }), output: z.array(z.string()) },
};
