import { z } from 'zod';
import { defineTool, type Skill } from '../../src/skills/api.ts';

const models: Skill = ({ models: choice }) => [
  defineTool({
    name: 'switch_model',
    description:
      'Switch the language model that answers from the next turn on, such as to "claude" or "embedded". A wrong name gives the list.',
    input: z.object({ name: z.string().min(1) }),
    permission: 'writes_local',
    timeoutMs: 15_000,
    trusted: true,
    async prepare(input) {
      const names = await choice.names();
      const wanted = input.name.toLowerCase();
      const close = names.filter((name) => name.toLowerCase().includes(wanted));
      const name =
        close.find((other) => other.toLowerCase() === wanted) ??
        (close.length === 1 ? close[0] : undefined);
      if (!name)
        throw new Error(
          `Choose one of these models: ${names.join(', ')}. I'm using ${choice.current} now.`,
        );
      const leaves = choice.isLocal(choice.current) && !choice.isLocal(name);
      return {
        summary: `Switch to ${name}${leaves ? ', which sends this conversation over the internet' : ''}`,
        permission: leaves ? 'destructive' : undefined,
        effects: [],
        run() {
          choice.choose(name);
          return Promise.resolve({ text: `I'll use ${name} from your next request on.` });
        },
      };
    },
  }),
];

export default models;
