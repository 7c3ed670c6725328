import { resolve } from 'node:path';
import { CATALOGUE } from '../../../settings/catalogue/catalogue.ts';
import { downloadSize } from '../../../settings/catalogue/entry.ts';
import { isIntact } from '../../../master/models/receipt.ts';
import { Exit } from '../../../lib/errors.ts';
import { formatSize } from '../../../lib/text/text.ts';
import { localMaster } from '../local-master.ts';
import { print, printJson, printTable, tell, type Format } from '../output.ts';

export interface PullOptions {
  from?: string;
  languageModel: boolean;
  small?: boolean;
}

const PURPOSES: Record<(typeof CATALOGUE)[number]['kind'], string> = {
  language: 'answering',
  recogniser: 'recognising speech',
  voice: 'speaking',
  embedder: 'matching by meaning',
};

export async function list({ json }: Format): Promise<void> {
  using master = await localMaster();
  const { store, models } = master;
  const named = (await models.names()).map((name) => ({
    name,
    provider: models.binding(name).provider,
    local: models.isLocal(name),
  }));
  const catalogue = CATALOGUE.map((entry) => ({
    id: entry.id,
    kind: entry.kind,
    bytes: downloadSize(entry),
    licence: entry.licence,
    status: store.find(entry) ? 'installed' : store.locate(entry) ? 'damaged' : 'available',
    path: store.locate(entry),
  }));
  if (json) {
    printJson({ default: models.configured, named, catalogue });
    return;
  }
  print('Models that can answer you:');
  printTable(
    ['Name', 'Provider', 'Runs'],
    named.map(({ name, provider, local }) => [
      name,
      provider === 'embedded' ? 'built in' : provider,
      `${local ? 'locally' : 'in the cloud'}${name === models.configured ? ' (the default)' : ''}`,
    ]),
  );
  print('\nModels and voices that "jarvis models pull ID" can download:');
  printTable(
    ['ID', 'Used for', 'Size', 'Licence', 'Status'],
    catalogue.map(({ id, kind, bytes, licence, status }) => [
      id,
      PURPOSES[kind],
      formatSize(bytes),
      licence,
      status === 'available' ? 'not installed' : status,
    ]),
  );
}

export async function pull(
  ids: string[],
  { from, languageModel, small }: PullOptions,
): Promise<void> {
  using master = await localMaster(
    // The language model is too large to fetch on a guess.
    ids.length === 0 && languageModel && !small ? 'fail' : 'use defaults',
    from === undefined ? {} : { model_source: resolve(from) },
  );
  for (const entry of ids.map((id) => master.store.named(id))) await master.store.install(entry);
  if (ids.length > 0) return;
  if (!small) await master.fetchBestRecogniser();
  await master.fetchHelpers();
  if (languageModel && !small) await master.fetchLanguageModel(master.models.configured);
}

export async function verify(ids: string[], { json }: Format): Promise<void> {
  using master = await localMaster('use defaults');
  const { store } = master;
  const entries =
    ids.length > 0
      ? ids.map((id) => store.named(id))
      : CATALOGUE.filter((entry) => store.locate(entry));
  for (const entry of entries) {
    const folder = store.locate(entry);
    const status = folder === undefined ? 'missing' : (await isIntact(folder)) ? 'ok' : 'damaged';
    if (json) printJson({ id: entry.id, status });
    else print(`${entry.id}: ${status}`);
    if (status === 'ok') continue;
    tell(`To fix it, run: jarvis models remove ${entry.id} && jarvis models pull ${entry.id}`);
    process.exitCode = Exit.failed;
  }
}

export async function remove(ids: string[]): Promise<void> {
  using master = await localMaster('use defaults');
  for (const entry of ids.map((id) => master.store.named(id))) await master.store.remove(entry);
}
