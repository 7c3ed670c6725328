import { explain, Problem } from '../../lib/errors.ts';
import { sayFinding } from '../../lib/files/source-file.ts';
import type { Places } from '../../lib/places.ts';
import type { NamedModel } from '../../master/llm/language-models.ts';
import type { Master } from '../../master/master.ts';
import { readDeclared } from '../../services/manifests/declared.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Check } from './check.ts';
import { failed, ok, warning } from './results.ts';
import { isNearby, LOADING_SECONDS } from './servers.ts';
import { callsATool } from './tool-call.ts';

const PULL = 'Download what is missing in Settings, under Models, or run: jarvis models pull';

export const DOWNLOADS: Check = {
  run: ({ master }) => {
    const missing = master.missingModels();
    return missing.length === 0
      ? ok('All the models that Jarvis needs are downloaded.')
      : { ...failed(`Not downloaded: ${missing.join(', ')}.`, PULL), repair: 'download' };
  },
  fix: 'To find what is damaged, run: jarvis models verify',
};

export const LANGUAGE_MODEL_CHECKS: Record<string, Check> = {
  provider: {
    run: async ({ master: { models }, modelInUse }) => {
      const { name, missing } = await modelInUse();
      const embedded = models.localModel(name) !== undefined;
      if (!embedded)
        await models.check(name).catch((error: unknown) => {
          throw new Problem([...missing, explain(error)].join(' '));
        });
      const detail = embedded
        ? 'The model runs on this computer.'
        : `The model ${name} can be reached.`;
      return missing.length === 0
        ? ok(detail)
        : warning(
            [...missing, detail].join(' '),
            'Add the missing model in Settings, under Models, or choose another there.',
          );
    },
    fix: "Check the model's key and address in Settings, under Models.",
  },
  'tool-call': {
    after: 'provider',
    seconds: LOADING_SECONDS,
    isSlow: true,
    cost: async ({ master: { models }, modelInUse }) => {
      const { name } = await modelInUse();
      // A local Ollama may pass the request on to its cloud.
      const isFree = models.isLocal(name) && isNearby(await models.destination(name));
      return isFree ? undefined : `two short requests to ${name}`;
    },
    run: async ({ master, modelInUse }, signal) => {
      const { name } = await modelInUse();
      if (master.models.localModel(name)?.isInstalled() === false)
        return {
          ...warning("Not tried, since the model isn't downloaded.", PULL),
          repair: 'download',
        };
      const model = await withNoDownload(master, name).open();
      if (await callsATool(model, signal)) return ok('The model used a tool when it was asked to.');
      // A small model misses now and then, however well it is set up.
      return (model.small ? warning : failed)(
        "The model answered, but didn't call the tool as it was asked to. It may talk about things without doing them.",
        model.hasGrammar
          ? 'Choose a larger model in Settings, under Models.'
          : 'Choose a model that supports tools in Settings, under Models, and turn on tool calls in its server.',
      );
    },
    fix: 'A busy computer may be too slow for the model. If it fails again, choose one that supports tools in Settings, under Models.',
  },
};

/** Gives a sentence for each model that was chosen or declared but isn't in the settings. `removal` is the one about the chosen model. */
export async function missingModelsOf(
  removal: string | undefined,
  places: Places,
  settings: Settings,
): Promise<string[]> {
  const { findings } = await readDeclared(places, settings);
  const executors = findings.filter(
    ({ level, key }) => level === 'warning' && key.startsWith('spec.models'),
  );
  return [...(removal ? [removal] : []), ...executors.map(sayFinding)];
}

/** Left to choose, the embedded provider would fetch a better model than the one on disk. */
function withNoDownload({ models, store }: Master, name: string): NamedModel {
  const binding = models.binding(name);
  if (binding.provider !== 'embedded' || binding.model !== undefined) return models.named(name);
  const model = store.bestInstalled('language', undefined, 'en')?.id;
  return models.named(name, { ...binding, model });
}
