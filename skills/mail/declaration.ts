import { call, type SkillDeclaration } from '../../src/skills/declaration-api.ts';
import { readMailRequest } from './requests.ts';

// The `mail` settings themselves are the core's, since the triage routine reads them too.
export default {
  about: {
    title: 'Mail',
    icon: 'Mail',
    description: 'Searches and reads your mail, writes drafts, and sends what you confirm.',
    page: 'mail',
  },
  intents: {
    'mail.unread': {
      rules: [
        '[(is there|are there|do i have|have i got)] any [(new|unread)] <mail>',
        '(do i have|have i got) (new|unread) <mail>',
        'check (my|for new) <mail>',
      ],
      learned: { keywords: /\b(e?mails?|e?mailed|gmail|inbox|mailbox)\b/, read: readMailRequest },
      example: 'Any new mail?',
      // With no account here, the model may still reach the mail through a server or a skill of the user's.
      call: ({ query = 'is:unread', limit, text }, { settings }) =>
        text === undefined && 'mail' in settings.current && settings.current.mail
          ? call('search_mail', { query, limit })
          : undefined,
    },
  },
  fragments: { mail: '(mail|mails|email|emails|e mail|e mails)' },
} satisfies SkillDeclaration;
