import { capitalised } from '../../../protocol/capitalised.ts';
import { sayDay } from './day-names.ts';

/** Gives each of the workspace's own files a name, and says what it is for. */
export const MAIN_FILES: Record<string, { title: string; purpose: string } | undefined> = {
  'MEMORY.md': {
    title: 'Things to remember',
    purpose: 'Lasting facts, one a line, with the newest last.',
  },
  'USER.md': { title: 'About you', purpose: 'Your name, tastes and habits.' },
  'IDENTITY.md': {
    title: 'Name and identity',
    purpose: 'What your assistant is called, and what it is.',
  },
  'PERSONA.md': { title: 'Personality', purpose: 'Its tone, its humour and how much it says.' },
  'SOUL.md': { title: 'Values', purpose: 'What it cares about, and what it won’t do.' },
  'AGENTS.md': {
    title: 'Ways of working',
    purpose: 'How it answers, and how it goes about a task.',
  },
  'BOOTSTRAP.md': { title: 'First conversation', purpose: 'What it does when it first meets you.' },
};

/** A daily note is named by its day. */
export function titleOfFile(name: string): string {
  const plain = name.replace(/^memory\/|\.md$/gi, '');
  const [, day = '', topic] = /^(\d{4}-\d\d-\d\d)(?:[-_ ](.+))?$/.exec(plain) ?? [];
  const date = new Date(`${day}T00:00`);
  if (day === '' || Number.isNaN(date.getTime()))
    return MAIN_FILES[name]?.title ?? capitalised(plain);
  return capitalised(topic ? `${sayDay(date)}: ${topic}` : sayDay(date));
}
