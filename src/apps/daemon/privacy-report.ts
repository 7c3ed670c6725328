import { mailServices } from '../../services/mail/account.ts';
import { readMcpConfigs } from '../../settings/mcp-config.ts';
import type { DeclaredSkill } from '../../skills/declarations.ts';
import { skillDestinations } from '../../skills/destinations.ts';
import { residenceOfServer } from '../../skills/mcp/destinations.ts';
import type { Master } from '../../master/master.ts';
import type { Destination, Residence } from '../../protocol/residency.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Environment, Places } from '../../lib/places.ts';
import { destinationOfService, Floor } from '../../settings/local-only.ts';

export interface Configuration {
  places: Places;
  env: Environment;
  settings: { readonly current: Settings };
  skills: readonly DeclaredSkill[];
  master: Pick<Master, 'destination' | 'models'>;
  /** Names the model that answers now. */
  current: string;
  /** Names the models that routines and sub-agents may be given. */
  executors: string[];
}

/** Works out where each kind of data goes, from what is configured at this moment. */
export async function residences({
  places,
  env,
  settings,
  skills,
  master,
  current,
  executors,
}: Configuration): Promise<Residence[]> {
  const floor = new Floor(settings);
  const { models } = master;
  const row = async (
    what: string,
    name: string,
    where: Promise<Destination>,
  ): Promise<Residence> => {
    const destination = await where;
    return { what, name, ...destination, refused: !floor.allows(destination) };
  };
  const port = (what: string, key: Parameters<Master['destination']>[0]): Promise<Residence> =>
    row(what, settings.current[key].provider, master.destination(key));
  const order = models.order(current).map(({ name }) => name);
  const { servers } = await readMcpConfigs(places.mcp, env);
  return Promise.all([
    port('speech to text', 'speech_to_text'),
    port('text to speech', 'text_to_speech'),
    ...order.map((name, place) =>
      row(place === 0 ? 'model' : 'fallback model', name, models.destination(name)),
    ),
    ...executors
      .filter((name) => !order.includes(name))
      .map((name) => row('executor', name, models.destination(name))),
    port('embeddings', 'embeddings'),
    ...[
      ...skillDestinations(skills, settings.current, env),
      ...mailServices(settings.current.mail),
    ].map((service) => row(service.what, service.name, destinationOfService(service))),
    ...[...servers].map(([name, config]) =>
      row('MCP server', name, residenceOfServer(config, env, floor)),
    ),
  ]);
}
