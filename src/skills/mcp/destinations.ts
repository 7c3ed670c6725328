import { destinationOf, HERE, type Floor } from '../../settings/local-only.ts';
import type { Destination } from '../../protocol/residency.ts';
import type { Environment } from '../../lib/places.ts';
import { tryBubblewrap, WITHOUT_NETWORK } from '../../lib/processes/bubblewrap.ts';
import { Programs } from '../../lib/processes/programs.ts';
import type { McpConfig } from '../../settings/mcp-config.ts';

/** Nobody can tell where a program sends things. So under a floor it is started with no network, if that can be done. */
export function confined(config: McpConfig, env: Environment, floor: Floor): McpConfig {
  if ('url' in config || !floor.isSet) return config;
  const bwrap = tryBubblewrap(new Programs(env), 'offline');
  if (!bwrap.works) return config;
  return {
    ...config,
    command: bwrap.path,
    args: [...WITHOUT_NETWORK, '--die-with-parent', '--', config.command, ...config.args],
  };
}

export function residenceOfServer(
  config: McpConfig,
  env: Environment,
  floor: Floor,
): Promise<Destination> {
  if ('url' in config) return destinationOf(config.url);
  return Promise.resolve(
    confined(config, env, floor) === config ? { reach: 'unknown', host: null } : HERE,
  );
}
