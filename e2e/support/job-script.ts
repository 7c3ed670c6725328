import { call, startClaude } from '../../test/support/claude-server.ts';

/**
 * A scripted Claude for turns and jobs whose requests come in no fixed order. Each key is some words of a
 * request or a task, and its value has the replies to that, one for each step.
 */
export async function startClaudeByTopic(topics) {
  const claude = await startClaude();
  claude.always(({ messages }) => {
    const texts = messages
      .filter(({ role }) => role === 'user')
      .flatMap(({ content }) => content.map(({ text }) => text ?? ''));
    const topicOf = (text) => Object.keys(topics).find((words) => text.includes(words));
    return topics[texts.map(topicOf).findLast(Boolean)].shift();
  });
  return claude;
}

/** The replies of a turn that starts a job. */
export const startsJob = (task, needs) => [
  { calls: [call('start_job', { task, needs })] },
  'I will tell you.',
];
