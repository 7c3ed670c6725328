// This is all that a skill's `declaration.ts` may import from Jarvis. It is small, because short commands load every declaration.
import type { Section } from 'agent-harness';
import type { z } from 'zod';
import type { CallExample } from '../master/llm/small-model.ts';
import type { Application } from '../platform/launchers/applications.ts';
import type { DirectCall } from '../protocol/requests.ts';
import type { ToolRoles } from '../protocol/roles.ts';
import type { AboutSkill } from '../protocol/window/skills.ts';
import type { ThingToTry } from '../protocol/window/welcome.ts';
import type { Service } from '../settings/local-only.ts';
import type { SettingsShape } from '../settings/schema.ts';
import type { SkillContext } from './api.ts';
import type { SettingField, SkillTest } from './forms/declared-form.ts';
import type { Intent, SlotParser } from './intent.ts';

export type { ToolExamples } from './tool-examples.ts';
export { word } from '../lib/files/yaml-file.ts';
export { namedApplications } from '../platform/launchers/application-names.ts';
export { accountsOf, calendarSettings } from '../services/calendar/settings.ts';
export { parseDuration } from '../services/time/durations.ts';
export { findWhen, type FoundWhen } from '../services/time/find-when.ts';
export { questionAbout, type TimeQuestion } from '../services/time/questions.ts';
export { nameGivenIn } from '../services/workspace/name-phrases.ts';
export { Flag, Http, Name } from '../settings/fields.ts';
export * from './request-questions.ts';
export * from './request-words.ts';
export { MEDIA_WORDS, readMediaRequest, type MediaRequest } from './media-requests.ts';
export type { Intent, IntentContext, Question, Said, SlotParser, Slots } from './intent.ts';

type Values<Shape extends SettingsShape> = z.output<z.ZodObject<Shape>>;

/** A skill finds the user's words in these. */
export interface VocabularySources {
  workspace: string;
  caches: string;
  applications: () => Promise<Application[]>;
}

/** A skill's `declaration.ts` has this as its default export. The core reads it before any tool exists. */
export interface SkillDeclaration<Shape extends SettingsShape = SettingsShape> {
  /** The Skills page shows the skill with these. Without them, it goes by its folder's name. */
  about?: AboutSkill;
  /** Each instant command has a name that is unique among all skills. When two of one skill match, the first wins. */
  intents?: Record<string, Intent>;
  /** A fragment is a part that several of this skill's rules use. `<the>` is shared. */
  fragments?: Record<string, string>;
  /** These slots are the skill's own. `{seconds}`, `{percent}`, `{name}` and `{application}` are shared. */
  slots?: Record<string, SlotParser>;
  /** It adds these keys to config.yaml. Each needs a default, or must be optional. */
  settings?: Shape;
  /** The Skills page makes its form from these. */
  settingsPage?: SettingField[];
  /** Its form has a button that runs this. */
  test?: SkillTest<Values<Shape>>;
  /** These variables hold its keys. Each is short for a secret field that is labelled with the variable's name. */
  keys?: string[];
  /** These settings list addresses which are secrets in themselves. An export hides all that follows the host. */
  secretAddresses?: (keyof Shape & string)[];
  /** Lists where it sends data, for `jarvis privacy`. */
  destinations?(settings: Values<Shape>, hasKey: (name: string) => boolean): Service[];
  /** Gives what the prompt says of it, beyond its tools' descriptions. */
  sections?(context: SkillContext): Promise<Section[]>;
  /** Gives names and phrases of the user's that the recogniser should favour, with the likeliest first. */
  vocabulary?(sources: VocabularySources): Promise<string[]>;
  /** A small model on a server is always listed these. Each confuses it a little more, so most skills have only an `examples.ts`. */
  smallModel?: { tools: string[]; examples?: CallExample[] };
  /** Names those of its tools that a button or a message of the core needs. */
  roles?: ToolRoles;
  /** A new user is invited to make these requests. Each counts as tried once its tool has worked. */
  thingsToTry?: ThingToTry[];
  /** In a routine, its `paths` start at the routine's folder and its `web` reaches only public hosts. */
  narrowedInRoutines?: boolean;
}

/** Gives a skill's tools the current values of its own settings, with their types. */
export function settingsOf<Shape extends SettingsShape>(
  _declaration: { settings: Shape },
  settings: { readonly current: object },
): Values<Shape> {
  // The loader has parsed config.yaml against this very declaration.
  return settings.current as Values<Shape>;
}

/** Leaves out the inputs that are undefined, so that an empty slot can be passed as it is. */
export function call(tool: string, input: Record<string, unknown> = {}): DirectCall {
  const given = Object.entries(input).filter(([, value]) => value !== undefined);
  return { name: tool, input: Object.fromEntries(given) };
}
