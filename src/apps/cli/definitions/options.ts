import { Option } from 'commander';

export const JSON_OPTION = ['--json', 'Print the result as JSON, for scripts.'] as const;

export const PRESS = new Option(
  '--press',
  'Report that a key went down. Bind it together with --release to talk while you hold a key.',
);
export const RELEASE = new Option('--release', 'Report that the key came up again.').conflicts(
  'press',
);
