import { destinationOf, HERE, WITHOUT_NETWORK, type Floor } from '../../settings/local-only.ts';
import type { Destination } from '../../protocol/residency.ts';
import type { Environment } from '../../lib/places.ts';
import { Programs } from '../../lib/processes/programs.ts';
import type { McpConfig } from '../../settings/mcp-config.ts';

/** Nobody can tell where a program sends things. So under a floor it is started with no network, if that can be done. */
export function confined(config: McpConfig, env: Environment, floor: Floor): McpConfig {
  const bwrap = floor.isSet && new Programs(env).find('bwrap');
  if ('url' in config || !bwrap) return config;
  return {
    ...config,
    command: bwrap,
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
