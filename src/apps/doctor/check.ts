import type { Environment, Places } from '../../lib/places.ts';
import type { Master } from '../../master/master.ts';
import type { Desktop } from '../../platform/desktop.ts';
import type { HotkeyStatus } from '../../protocol/hotkeys.ts';
import type { Floor } from '../../settings/local-only.ts';
import type { SettingsFile } from '../../settings/settings-file.ts';
import type { Extensions } from '../../skills/extensions/extensions.ts';
import type { CheckedResult, Result } from './results.ts';

export interface DoctorParts {
  places: Places;
  settings: SettingsFile;
  /** It holds the stored passwords too. */
  env: Environment;
  desktop: Desktop;
  master: Master;
  /** Gives the model that would answer, and a sentence for each that was chosen but isn't in the settings. */
  modelInUse: () => Promise<{ name: string; missing: string[] }>;
  /** Only the running app knows which keys it really got. Without one, this gives nothing. */
  hotkeyStatus: () => Promise<HotkeyStatus | undefined>;
  /** Lends out the user's MCP servers, and ends those that were started. */
  withExtensions: <T>(use: (extensions: Extensions) => Promise<T>) => Promise<T>;
  /** Asks the user. It is missing when there is nobody to ask. */
  mayPay: ((question: string) => Promise<boolean>) | undefined;
  /** Only the running app knows whether the user has muted it. */
  isMuted?: () => boolean;
}

export interface RunOptions {
  signal?: AbortSignal;
  /** Only the checks of this name are run. */
  only?: string;
  /** The checks that load a model are left for the user to start. */
  leavesSlowChecks?: boolean;
  /** It is called as each check ends. */
  onResult?: (result: CheckedResult) => void;
}

/** No check downloads or changes anything. */
export interface Check {
  /** The signal fires at the time limit. A check that doesn't apply here gives nothing. */
  run: (
    parts: DoctorParts,
    signal: AbortSignal,
  ) => Result | undefined | Promise<Result | undefined>;
  /** The user is told this when `run` throws or takes too long. */
  fix?: string;
  /** Jarvis can do without this, so an error is only a warning. */
  isOptional?: boolean;
  /** This is its time limit, if the usual one doesn't fit. */
  seconds?: number;
  /** It keeps a model busy for a long time. */
  isSlow?: boolean;
  /** It waits for the earlier check of this name, and is left out if that one fails. */
  after?: string;
  /** Rejects when Local only forbids what `run` would send. */
  admit?: (floor: Floor) => Promise<void>;
  /** Says what `run` would send, if that may cost money. */
  cost?: (parts: DoctorParts) => string | undefined | Promise<string | undefined>;
}

/** Several checks may have one name, such as those of two accounts. */
export type NamedCheck = [name: string, check: Check];

export const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  );
