import { existsSync } from 'node:fs';
import { ModelChoice } from '../../assistant/model-choice.ts';
import type { LanguageModels } from '../../master/llm/language-models.ts';
import type { Settings } from '../../settings/schema.ts';
import { peek } from '../../store/damage.ts';
import { Facts } from '../../store/facts.ts';
import { attempt } from '../../lib/errors.ts';
import type { Places } from '../../lib/places.ts';
import { missingModelsOf } from '../doctor/models.ts';

/**
 * Gives the model that would answer now, and a sentence for each that was chosen or declared but isn't in the settings.
 * It only reads the database, so it works beside a running Jarvis.
 */
export async function modelInUse(
  places: Places,
  models: LanguageModels,
  settings: { readonly current: Settings },
): Promise<{ name: string; missing: string[] }> {
  const read = (): Pick<ModelChoice, 'current' | 'removal'> =>
    peek(places.database, (db) => {
      const { current, removal } = new ModelChoice(models, new Facts(db), settings);
      return { current, removal };
    });
  const chosen = existsSync(places.database) ? attempt(read) : undefined;
  return {
    name: chosen?.current ?? models.configured,
    missing: await missingModelsOf(chosen?.removal, places, settings.current),
  };
}
