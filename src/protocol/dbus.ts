export const BUS_NAME = 'org.jarvis.Assistant';
export const OBJECT_PATH = '/org/jarvis/Assistant';
export const ASSISTANT_INTERFACE = 'org.jarvis.Assistant1';
/** What the `jarvis` command needs beyond the main interface. */
export const CLIENT_INTERFACE = 'org.jarvis.Client1';

/** The names of error replies, by the exit code that each stands for. */
export const ERROR_NAMES = {
  1: 'org.jarvis.Error.Failed',
  2: 'org.jarvis.Error.InvalidRequest',
  3: 'org.jarvis.Error.InvalidFile',
} as const;
