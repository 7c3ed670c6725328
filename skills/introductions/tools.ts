import { z } from 'zod';
import {
  defineTool,
  givesName,
  listCard,
  planNaming,
  readName,
  readUserName,
  userWords,
  type Output,
  type Skill,
} from '../../src/skills/api.ts';

const introductions: Skill = ({ paths, changes }) => [
  defineTool({
    name: 'set_name',
    description:
      'Save what to call the user, or a new name that they give you. Use this instead of editing a file.',
    input: z.object({ who: z.enum(['user', 'assistant']), name: z.string().max(100) }),
    permission: 'writes_local',
    timeoutMs: 10_000,
    trusted: true,
    async prepare({ who, name: given }, history) {
      const workspace = await paths.resolve('.');
      const naming = await planNaming(workspace, who, given);
      const { name, path } = naming;
      const isInOwnWords = givesName(userWords(history).at(-1) ?? '', { who, name });
      return {
        summary: who === 'user' ? `Save your name as ${name}` : `Change my name to ${name}`,
        undoable: true,
        effects: [{ kind: 'write', path, version: null, marked: isInOwnWords }],
        async run({ turn }): Promise<Output> {
          const knewUser = (await readUserName(workspace)) !== undefined;
          await changes.write(turn, path, await naming.content());
          const [user, assistant] = await Promise.all([
            readUserName(workspace),
            readName(workspace),
          ]);
          const toUser = knewUser
            ? `All right, I'll call you ${name}.`
            : `Nice to meet you, ${name}.`;
          return {
            text: who === 'user' ? `Saved. Call the user ${name}.` : `Saved. You are now ${name}.`,
            reply: who === 'user' ? toUser : `${name} it is.`,
            card: listCard('Our names', [
              ...(user ? [{ name: 'Your name', detail: user }] : []),
              { name: "I'm called", detail: assistant },
            ]),
          };
        },
      };
    },
  }),
];

export default introductions;
