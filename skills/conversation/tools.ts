import { z } from 'zod';
import {
  action,
  defineTool,
  type Skill,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';

const COMMON = {
  permission: 'read_only',
  timeoutMs: 10_000,
  trusted: true,
  unlisted: true,
} as const;
const SPEED = { slowest: 0.5, normal: 1, fastest: 2, step: 0.15 };
const SPOKEN_EXAMPLES = 3;

const repeatReply = ({ conversation }: SkillContext): SkillTool =>
  defineTool({
    ...COMMON,
    name: 'repeat_reply',
    description: 'Say the last reply again.',
    input: z.object({}),
    runsBeside: true,
    prepare: () =>
      action('Repeat the last reply', () => {
        const last = conversation().lastReply();
        if (!last) return { text: "I haven't said anything yet in this conversation." };
        return {
          text: last.text,
          reply: last.text,
          trusted: !last.untrusted,
          private: last.private,
        };
      }),
  });

function setSpeechSpeed({ speechSpeed, undo }: SkillContext): SkillTool {
  const setSpeed = undo.track('speed of speech', {
    read: () => speechSpeed.get() ?? SPEED.normal,
    write: (_, to) => speechSpeed.set(to),
  });
  return defineTool({
    ...COMMON,
    name: 'set_speech_speed',
    description: 'Speak slower, faster or at normal speed from now on.',
    input: z.object({ speed: z.enum(['slower', 'faster', 'normal']) }),
    permission: 'writes_local',
    runsBeside: true,
    prepare({ speed }) {
      const now = speechSpeed.get();
      if (now === undefined)
        throw new Error(
          'This voice comes from your Wyoming server, so its speed can only be changed there.',
        );
      const wanted = { slower: now - SPEED.step, faster: now + SPEED.step, normal: SPEED.normal }[
        speed
      ];
      const percent = Math.round(100 * Math.min(SPEED.fastest, Math.max(SPEED.slowest, wanted)));
      const manner = { slower: 'more slowly', faster: 'faster', normal: 'at normal speed' }[speed];
      return action(`Speak ${manner}`, async ({ turn }) => {
        await setSpeed({
          turn,
          to: percent / 100,
          undone: "I'm speaking at the earlier speed again.",
        });
        const isAtLimit = speed !== 'normal' && percent / 100 === now;
        const reply = isAtLimit
          ? `This is as ${speed === 'slower' ? 'slow' : 'fast'} as I can speak.`
          : `I'll speak ${manner}.`;
        return {
          text: reply,
          reply,
          card: { kind: 'text', title: 'Speed of speech', text: `${percent}% of normal` },
        };
      });
    },
  });
}

const newConversation = ({ conversation }: SkillContext): SkillTool =>
  defineTool({
    ...COMMON,
    name: 'start_new_conversation',
    description:
      'End this conversation after this turn, so that the next request starts a new one.',
    input: z.object({}),
    prepare: () =>
      action('Start a new conversation', ({ turn }) => {
        conversation().endAfter(turn);
        const reply = "Okay, let's start a new conversation.";
        return { text: reply, reply };
      }),
  });

const listAbilities = ({ examples }: SkillContext): SkillTool =>
  defineTool({
    ...COMMON,
    name: 'list_abilities',
    description: 'List examples of what the user can ask for.',
    input: z.object({}),
    harmless: true,
    prepare: () =>
      action('List what I can do', () => {
        // The skills with the most commands come first, as they are the ones that people use most.
        const skills = [...examples].sort(([, a], [, b]) => b.length - a.length);
        const entries = skills.map(([skill, requests]) => ({
          name: skill.charAt(0).toUpperCase() + skill.slice(1),
          detail: requests.map((request) => `"${request}"`).join(', '),
        }));
        const spoken = skills
          .slice(0, SPOKEN_EXAMPLES)
          .map(([, [first = '']]) => `"${first.replace(/[.?]$/, '')}"`);
        return {
          text: entries.map(({ name, detail }) => `${name}: ${detail}`).join('\n'),
          reply: `You can say things like ${new Intl.ListFormat('en', { type: 'disjunction' }).format(spoken)}. You can also ask me anything in your own words.`,
          card: { kind: 'list', title: 'Things to say', entries, more: 0 },
        };
      }),
  });

const conversation: Skill = (context) =>
  [repeatReply, setSpeechSpeed, newConversation, listAbilities].map((tool) => tool(context));

export default conversation;
