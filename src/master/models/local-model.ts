import { abortable } from 'agent-harness';
import type { ModelKind } from '../../settings/catalogue/entry.ts';
import type { Installed, ModelStore } from './model-store.ts';

/** A local model must be on disk before it can be used. */
export interface LocalModel<Found = unknown> {
  /** The user is told this name when the model is missing. */
  name: string;
  isInstalled(): boolean;
  /** Downloads it if need be. The signal ends only the waiting, since someone else may need the model next. */
  ensure(signal?: AbortSignal): Promise<Found>;
}

/** Stands for the chosen model of the catalogue or, with no choice, the best one for the language. */
export function catalogueModel(
  store: ModelStore,
  kind: ModelKind,
  chosen: string | undefined,
  language: string,
): LocalModel<Installed> {
  return {
    name: chosen ?? `the ${kind} model`,
    isInstalled: () => store.has(kind, chosen, language),
    ensure(signal) {
      const ensuring = store.ensure(kind, chosen, language);
      return signal ? abortable(ensuring, signal) : ensuring;
    },
  };
}
