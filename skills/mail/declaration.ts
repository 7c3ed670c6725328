import { call, type SkillDeclaration } from '../../src/skills/declaration-api.ts';
import { readMailRequest } from './requests.ts';

// The `mail` settings themselves are the core's, since the triage routine reads them too.
export default {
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
  settingsPage: [
    { path: 'mail.host', label: 'Mail: IMAP server', kind: 'text' },
    { path: 'mail.port', label: 'Mail: IMAP port', kind: 'number' },
    { path: 'mail.security', label: 'Mail: IMAP security (tls or starttls)', kind: 'text' },
    { path: 'mail.user', label: 'Mail: user name', kind: 'text' },
    { path: 'mail.address', label: 'Mail: your address', kind: 'text' },
    { path: 'mail.name', label: 'Mail: your name', kind: 'text' },
    { path: 'mail.smtp.host', label: 'Mail: SMTP server', kind: 'text' },
    { path: 'mail.smtp.port', label: 'Mail: SMTP port', kind: 'number' },
    {
      path: 'mail.certificate',
      label: 'Mail: fingerprint of a certificate to trust',
      kind: 'text',
    },
  ],
  keys: ['IMAP_PASSWORD', 'SMTP_PASSWORD'],
} satisfies SkillDeclaration;
