import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

const CHANGES_MAIL =
  /\b(send|write|compose|draft|reply|respond|forward|delete|archive|mark|move|block|unsubscribe|address|password)\b|^e? ?mail (?!check)/;
const SEARCHES = /\b(from|about|regarding|search|find)\b/;
const IS_NEW = /\b(new|unread|unopened|latest|recent|today)\b/;
/** "Did I get an email from Anna" asks what has come in, although it names a sender. */
const ASKS_WHAT_CAME =
  /^(?!.*\b(?:last|yesterday|ago|ever)\b)(?:(?:check|see|tell me|let me know) (?:if|whether) |(?:do|did|have) i (?:have|had|get|got|gotten|received?) |(?:is|are) there |any )/;

export default {
  intents: {
    'mail.unread': {
      learned: {
        keywords: /\b(e?mails?|e?mailed|gmail|inbox|mailbox)\b/,
        read: ({ words }) =>
          CHANGES_MAIL.test(words) ||
          (SEARCHES.test(words) && !IS_NEW.test(words) && !ASKS_WHAT_CAME.test(words))
            ? undefined
            : {},
      },
      // No tool reads the mailbox, so the request is left to the model.
      call: () => undefined,
    },
  },
} satisfies SkillDeclaration;
