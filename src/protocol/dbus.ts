/** The desktop knows Jarvis by this id, which also names its launcher and its icon. */
export const APP_ID = 'org.jarvis.Assistant';
export const BUS_NAME = APP_ID;
export const OBJECT_PATH = '/org/jarvis/Assistant';
export const ASSISTANT_INTERFACE = 'org.jarvis.Assistant1';
/** This interface has what the `jarvis` command needs beyond the main one. */
export const CLIENT_INTERFACE = 'org.jarvis.Client1';

/** Maps each exit code to the name of its D-Bus error. */
export const ERROR_NAMES = {
  1: 'org.jarvis.Error.Failed',
  2: 'org.jarvis.Error.InvalidRequest',
  3: 'org.jarvis.Error.InvalidFile',
} as const;
