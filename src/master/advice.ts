// Advice about a model points to its page in the settings, and then tells those who have no window what to do.
import { NO_USE_WAITING } from './unavailable.ts';

export const IN_MODEL_SETTINGS = 'in Settings, under Models';
export const IN_SETTINGS_FILE = 'in config.yaml, which is in Settings, under Advanced';
export const WITHOUT_THE_APP = 'Without the app,';

/** Leaves out the advice for those who have no window. */
export const forTheApp = (message: string): string =>
  message.split(` ${WITHOUT_THE_APP}`)[0] ?? message;

/** Leaves out the advice that is of no use to someone who has the model's form in front of them. */
export function forTheForm(message: string): string {
  return forTheApp(message).replace(` ${IN_MODEL_SETTINGS}`, '').replace(` ${NO_USE_WAITING}`, '');
}
