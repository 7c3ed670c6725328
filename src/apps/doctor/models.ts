import { explain, Problem } from '../../lib/errors.ts';
import type { NamedModel } from '../../master/llm/language-models.ts';
import type { Master } from '../../master/master.ts';
import type { Check } from './check.ts';
import { failed, ok, warning } from './results.ts';
import { isNearby, LOADING_SECONDS } from './servers.ts';
import { callsATool } from './tool-call.ts';

const PULL = 'To download what is missing, run: jarvis models pull';

export const DOWNLOADS: Check = {
  run: ({ master }) => {
    const missing = master.missingModels();
    return missing.length === 0
      ? ok('All that the settings call for are here.')
      : failed(`Not downloaded: ${missing.join(', ')}.`, PULL);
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
      const detail = embedded ? `${name} runs on this machine.` : `${name} answers.`;
      return missing.length === 0
        ? ok(detail)
        : warning(
            [...missing, detail].join(' '),
            'Put the missing model under "models" in config.yaml, or choose another.',
          );
    },
    fix: 'Check its key and address with "jarvis open settings".',
  },
  'tool-call': {
    after: 'provider',
    seconds: LOADING_SECONDS,
    cost: async ({ master: { models }, modelInUse }) => {
      const { name } = await modelInUse();
      // A local Ollama may pass the request on to its cloud.
      const isFree = models.isLocal(name) && isNearby(await models.destination(name));
      return isFree ? undefined : `two short requests to ${name}`;
    },
    run: async ({ master, modelInUse }, signal) => {
      const { name } = await modelInUse();
      if (master.models.localModel(name)?.isInstalled() === false)
        return warning(`Not tried, since ${name} isn't downloaded.`, PULL);
      const model = await withNoDownload(master, name).open();
      if (await callsATool(model, signal)) return ok(`${name} calls tools.`);
      // A small model misses now and then, however well it is set up.
      return (model.small ? warning : failed)(
        `${name} answered, but didn't call the tool as it was asked to.`,
        model.hasGrammar
          ? 'Choose a larger model. "jarvis models" lists them.'
          : 'Choose a model that supports tools, and have tool calls turned on in its server.',
      );
    },
    fix: 'A busy machine may be too slow for the model. If it fails again, choose one that supports tools with "jarvis open settings".',
  },
};

/** Left to choose, the embedded provider would fetch a better model than the one on disk. */
function withNoDownload({ models, store }: Master, name: string): NamedModel {
  const binding = models.binding(name);
  if (binding.provider !== 'embedded' || binding.model !== undefined) return models.named(name);
  const model = store.bestInstalled('language', undefined, 'en')?.id;
  return models.named(name, { ...binding, model });
}
