import { PermissionMode } from 'agent-harness';
import { z } from 'zod';

/** A fixed word, in any letter case. */
function word<T extends z.ZodType>(schema: T): z.ZodPreprocess<T> {
  return z.preprocess((value) => (typeof value === 'string' ? value.toLowerCase() : value), schema);
}

const ClaudeModel = z.strictObject({
  provider: word(z.literal('claude')),
  model: z.string().min(1).default('claude-haiku-5-5'),
  effort: word(z.enum(['low', 'medium', 'high', 'xhigh', 'max'])).default('low'),
});
export type ClaudeModel = z.infer<typeof ClaudeModel>;

export const Settings = z
  .strictObject({
    model: z.string().min(1).optional(),
    models: z.record(z.string(), ClaudeModel).default({}),
    speech_to_text: z.strictObject({ model: z.string().optional() }).prefault({}),
    text_to_speech: z.strictObject({ voice: z.string().optional() }).prefault({}),
    hotkey: z.string().min(1).default('Ctrl+Alt+Space'),
    permissions: word(PermissionMode).default('default'),
    limits: z
      .strictObject({
        steps: z.int().positive().default(25),
        tokens: z.int().positive().default(400_000),
        reply_tokens: z.int().positive().default(8192),
      })
      .prefault({}),
  })
  .check(({ value, issues }) => {
    if (value.model !== undefined && !modelNamed(value.model, value.models)) {
      const message = `"${value.model}" is neither under "models" nor a Claude model's id`;
      issues.push({ code: 'custom', path: ['model'], input: value.model, message });
    }
  });
export type Settings = z.infer<typeof Settings>;

/** A name is one under `models`, `claude` for the default, or the id of a Claude model. */
export function modelNamed(
  name: string,
  models: Record<string, ClaudeModel>,
): ClaudeModel | undefined {
  if (Object.hasOwn(models, name)) return models[name];
  if (name === 'claude') return ClaudeModel.parse({ provider: 'claude' });
  if (name.startsWith('claude-')) return ClaudeModel.parse({ provider: 'claude', model: name });
  return undefined;
}
