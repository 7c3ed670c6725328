import { InstantCommands } from '../../src/assistant/routing/instant-commands.ts';
import { Router } from '../../src/assistant/routing/router.ts';
import { loadDeclarations, openSettings } from '../../src/skills/declarations.ts';
import { ROOT } from './home.ts';

const skills = await loadDeclarations({ app: ROOT });

/**
 * The real router over the built skills, with a classifier that is sure of the intents that a test names, the likeliest
 * first. `route` gives the call, the question or "model", and remembers a question for the next words.
 */
export function routerSureOf(intents, { now, settings = {}, applications = [] } = {}) {
  const names = [intents].flat();
  const defaults = openSettings({ settings: '/nowhere' }, skills).current;
  const context = () => ({
    now: { ms: Date.parse('2027-03-10T10:00Z'), zone: 'UTC', uptimeMs: 0, boot: '', ...now },
    settings: { current: { ...defaults, ...settings } },
    applications: async () => applications,
  });
  const name = () => 'Jarvis';
  const chances = async () =>
    new Map(names.map((intent, at) => [intent, at === 0 ? 1.02 - names.length * 0.02 : 0.02]));
  const commands = new InstantCommands({ skills, chances, context, name });
  let open;
  const router = new Router({
    commands,
    openQuestion: { get: () => open, set: (command) => (open = command) },
    firstTalkAnswer: () => undefined,
    ownSpeech: () => undefined,
    modelHasAsked: () => false,
    context,
    name,
    traitsOf: () => ({}),
    onFault(error) {
      throw error;
    },
  });
  return {
    recognise: async (text) => (await commands.exact(text)) ?? commands.learned(text),
    async route(text) {
      const route = await router.route({ text });
      router.follow(route);
      return route.call ?? route.text ?? route.to;
    },
  };
}
