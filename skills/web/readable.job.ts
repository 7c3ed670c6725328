import { readable } from 'agent-harness/readable';
import { serveJob } from '../../src/skills/job-api.ts';

export const toMarkdown = ({
  html,
  url,
}: {
  html: string;
  url: string;
}): ReturnType<typeof readable> => readable(html, url);

await serveJob(toMarkdown);
