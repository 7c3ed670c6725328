import { withTimeout, type Tool } from 'agent-harness';
import { Problem } from '../../lib/errors.ts';
import { KEY_NAME } from '../../lib/secrets/keys.ts';
import { hasKey } from '../../lib/secrets/stored-keys.ts';
import type { KeyStore } from '../../platform/secrets/key-store.ts';
import { numberIn } from '../../protocol/typed-number.ts';
import type { AboutSkill, FieldValue, FieldView, SkillView } from '../../protocol/window/skills.ts';
import type { Settings } from '../../settings/schema.ts';
import type { SettingsFile } from '../../settings/settings-file.ts';
import type { DeclaredSkill } from '../declarations.ts';
import type { UserTool } from '../extensions/user-tools.ts';
import { isOffered, type Registered } from '../registry.ts';
import type { SettingField, SkillTest, UseTool } from './declared-form.ts';
import { checkFolder } from './folders.ts';

/** The user is waiting for the value to be saved. */
const CHECK_MS = 5000;

export interface SkillFormParts {
  home: string;
  settings: SettingsFile;
  keys: Pick<KeyStore, 'env' | 'set' | 'placeOf'>;
  skills: readonly DeclaredSkill[];
  registered: readonly Registered[];
  userTools: () => Promise<UserTool[]>;
}

interface Form {
  id: string;
  about: AboutSkill;
  fields: SettingField[];
  test?: SkillTest<Settings>;
  tools: Tool[];
}

const secretField = (key: string): SettingField => ({ kind: 'secret', key, label: key });
const idOf = (field: SettingField): string => (field.kind === 'secret' ? field.key : field.path);

/** Gives the forms that the skills and the user's own tools declare, and saves what is entered in them. */
export class SkillForms {
  readonly #parts: SkillFormParts;

  constructor(parts: SkillFormParts) {
    this.#parts = parts;
  }

  async views(): Promise<{ builtIn: SkillView[]; ownTools: SkillView[] }> {
    const viewsOf = (forms: Form[]): Promise<SkillView[]> =>
      Promise.all(forms.map((form) => this.#viewOf(form)));
    return {
      builtIn: await viewsOf(this.#builtIn()),
      ownTools: await viewsOf(await this.#ownTools()),
    };
  }

  /** A value that is refused changes nothing. */
  async set(id: string, fieldId: string, given: FieldValue): Promise<void> {
    const { settings, keys } = this.#parts;
    const form = await this.#form(id);
    const field = form.fields.find((one) => idOf(one) === fieldId);
    if (!field) throw new Problem(`${form.about.title} has no such setting.`);
    if (field.kind === 'secret') await keys.set(field.key, String(given));
    else await settings.set(field.path.split('.'), await this.#checked(form, field, given));
  }

  async test(id: string, signal: AbortSignal): Promise<string> {
    const { settings, keys } = this.#parts;
    const form = await this.#form(id);
    if (!form.test) throw new Problem(`${form.about.title} has no test.`);
    return form.test.run({
      use: toolUser(form, signal),
      settings: await settings.load(),
      hasKey: (name) => hasKey(keys.env, name),
    });
  }

  async #checked(
    form: Form,
    field: SettingField & { path: string },
    given: FieldValue,
  ): Promise<unknown> {
    const { home } = this.#parts;
    if (typeof given === 'boolean') return given;
    if (Array.isArray(given)) {
      const before = [this.#valueAt(field.path)].flat();
      const folders = [...new Set(given.map((one) => one.trim()))];
      // A folder that is already listed may be on a disk that is unplugged.
      for (const folder of folders) if (!before.includes(folder)) await checkFolder(folder, home);
      return folders.length > 0 ? folders : undefined;
    }
    const text = given.trim();
    if (text === '') return undefined;
    if (field.kind === 'number') return numberIn(text) ?? text;
    if (field.kind === 'folder') await checkFolder(text, home);
    if (field.kind === 'text')
      await field.check?.(text, toolUser(form, AbortSignal.timeout(CHECK_MS)));
    return text;
  }

  #builtIn(): Form[] {
    const { skills, registered } = this.#parts;
    const tools = Map.groupBy(registered.filter(isOffered), ({ skill }) => skill);
    // The harness's tools only find and page through the others.
    tools.delete('harness');
    return [...new Set([...skills.map(({ skill }) => skill), ...tools.keys()])].map((id) => {
      const {
        about,
        settingsPage = [],
        keys = [],
        test,
      } = skills.find(({ skill }) => skill === id) ?? {};
      const title = id.charAt(0).toUpperCase() + id.slice(1);
      const unlabelled = keys.filter((key) => !settingsPage.map(idOf).includes(key));
      return {
        id,
        about: about ?? { title, icon: 'Blocks', description: '' },
        fields: [...settingsPage, ...unlabelled.map(secretField)],
        test,
        tools: tools.get(id) ?? [],
      };
    });
  }

  async #ownTools(): Promise<Form[]> {
    return (await this.#parts.userTools()).map((tool) => ({
      // No skill's folder has a slash in its name.
      id: `tools/${tool.name}`,
      about: { title: tool.name, icon: 'Wrench', description: tool.description },
      fields: tool.keys.filter((key) => KEY_NAME.test(key)).map(secretField),
      tools: [tool],
    }));
  }

  async #form(id: string): Promise<Form> {
    const form = [...this.#builtIn(), ...(await this.#ownTools())].find((one) => one.id === id);
    if (form) return form;
    throw new Problem('That skill or tool is no longer there.');
  }

  async #viewOf({ id, about, fields, test, tools }: Form): Promise<SkillView> {
    return {
      ...about,
      id,
      fields: await Promise.all(fields.map((field) => this.#fieldView(field))),
      test: test?.description,
      tools: tools.map(({ name, description, permission: level }) => ({
        name,
        description,
        level,
      })),
    };
  }

  async #fieldView(field: SettingField): Promise<FieldView> {
    const { label, description, placeholder } = field;
    const words = { id: idOf(field), label, description, placeholder };
    if (field.kind === 'secret')
      return { ...words, kind: 'secret', place: await this.#parts.keys.placeOf(field.key) };
    const value = this.#valueAt(field.path);
    const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
    switch (field.kind) {
      case 'switch':
      case 'tick':
        return { ...words, kind: 'switch', value: value === true };
      case 'folders':
        return { ...words, kind: 'folders', value: Array.isArray(value) ? value.map(String) : [] };
      case 'choice':
        return { ...words, kind: 'choice', value: text, options: field.options };
      case 'text':
      case 'number':
      case 'folder':
        return { ...words, kind: field.kind, value: text };
    }
  }

  #valueAt(path: string): unknown {
    const step = (group: unknown, key: string): unknown =>
      typeof group === 'object' && group !== null ? Reflect.get(group, key) : undefined;
    return path.split('.').reduce(step, this.#parts.settings.current);
  }
}

/** Nothing is confirmed or recorded for undo here, so a tool that changes anything is refused. */
function toolUser({ about, tools }: Form, signal: AbortSignal): UseTool {
  return async (name, input = {}) => {
    const tool = tools.find((one) => one.name === name);
    const turn = crypto.randomUUID();
    const action = await tool?.prepare(input, [], turn);
    const onlyLooks = [tool?.permission, action?.permission ?? 'read_only'].every(
      (level) => level === 'read_only' || level === 'network',
    );
    if (!tool || !action || !onlyLooks)
      throw new Problem(`${about.title} has no tool called ${name} that only reads.`);
    return withTimeout(tool.timeoutMs, signal, (limited) =>
      action.run({ signal: limited, turn, seesImages: false, report: () => undefined }),
    );
  };
}
