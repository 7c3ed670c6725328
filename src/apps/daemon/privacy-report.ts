import { readMcpConfigs } from '../../settings/mcp-config.ts';
import type { DeclaredSkill } from '../../skills/declarations.ts';
import { skillDestinations } from '../../skills/destinations.ts';
import { residenceOfServer } from '../../skills/mcp/destinations.ts';
import type { LanguageModels } from '../../master/llm/language-models.ts';
import { residenceOf, type AnyBinding } from '../../master/destination.ts';
import type { Destination, Residence } from '../../protocol/residency.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Environment, Places } from '../../lib/places.ts';
import { destinationOf, destinationOfService, Floor } from '../../settings/local-only.ts';

export interface Configuration {
  places: Places;
  env: Environment;
  settings: { readonly current: Settings };
  skills: readonly DeclaredSkill[];
  models: LanguageModels;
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
  models,
  current,
  executors,
}: Configuration): Promise<Residence[]> {
  const floor = new Floor(settings);
  const {
    speech_to_text: recogniser,
    text_to_speech: speaker,
    embeddings,
    mail,
  } = settings.current;
  const row = async (
    what: string,
    name: string,
    where: Promise<Destination>,
  ): Promise<Residence> => {
    const destination = await where;
    return { what, name, ...destination, refused: !floor.allows(destination) };
  };
  const bound = (
    what: string,
    binding: AnyBinding,
    name: string = binding.provider,
  ): Promise<Residence> => row(what, name, residenceOf(binding, env, floor));
  const order = models.order(current).map(({ name }) => name);
  const { servers } = await readMcpConfigs(places.mcp, env);
  return Promise.all([
    bound('speech to text', recogniser),
    bound('text to speech', speaker),
    ...order.map((name, place) =>
      bound(place === 0 ? 'model' : 'fallback model', models.binding(name), name),
    ),
    ...executors
      .filter((name) => !order.includes(name))
      .map((name) => bound('executor', models.binding(name), name)),
    bound('embeddings', embeddings),
    ...skillDestinations(skills, settings.current, env).map((service) =>
      row(service.what, service.name, destinationOfService(service)),
    ),
    ...(mail ? [row('mail', 'IMAP', destinationOf(`imap://${mail.host}`))] : []),
    ...[...servers].map(([name, config]) =>
      row('MCP server', name, residenceOfServer(config, env, floor)),
    ),
  ]);
}
