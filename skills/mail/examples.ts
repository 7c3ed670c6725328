// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

const ID = 'INBOX/42-tm3k9c-1kw-9f31c2';

export default [
  {
    tool: 'search_mail',
    requests: {
      'Do I have any unread mail?': { query: 'is:unread' },
      'Find the email about the flight': { query: 'flight' },
      'Did the bank write to me?': { query: 'from:bank' },
      'What did Priya say in her email?': { query: 'from:Priya' },
      'Search my mail for receipts': { query: 'receipt' },
      'Which emails came yesterday?': { query: 'on:yesterday' },
      'Read me my newest email': { query: 'newest' },
      'Look for the contract I mailed to Tom': { query: 'to:Tom contract' },
    },
  },
  {
    tool: 'read_mail',
    requests: {
      'Read that email to me': { id: ID },
      'What does the first mail say?': { id: ID },
      'Open the email from the landlord': { id: ID },
      'Sum up that email': { id: ID },
      'What is in the attachment?': { id: ID, attachment: 1 },
    },
  },
  {
    tool: 'save_attachment',
    requests: {
      'Save the attachment': { id: ID, attachment: 1 },
      'Download the PDF from that email': { id: ID, attachment: 'pdf' },
      'Put the attached invoice in Documents': {
        id: ID,
        attachment: 'invoice',
        path: '~/Documents',
      },
      'Keep the photo that came with that mail': { id: ID, attachment: 1 },
      'Save the second attachment to my desktop': { id: ID, attachment: 2, path: '~/Desktop' },
    },
  },
  {
    tool: 'mark_mail',
    requests: {
      'Mark that email as read': { ids: [ID] },
      'Mark those mails as read': { ids: [ID] },
      'Mark the mail unread again': { ids: [ID], as: 'unread' },
      'Set the newsletter to read': { ids: [ID] },
      'Make that email unread': { ids: [ID], as: 'unread' },
    },
  },
  {
    tool: 'draft_mail',
    requests: {
      'Draft an email to jo@example.org about the rent': {
        to: 'jo@example.org',
        subject: 'Rent',
        body: 'Hello Jo, I am writing about the rent.',
      },
      'Draft a reply saying I can come': { in_reply_to: ID, body: 'I can come.' },
      'Prepare a mail asking for a day off': {
        subject: 'Day off',
        body: 'Could I take a day off?',
      },
      "Write an answer to that email, but don't send it": {
        in_reply_to: ID,
        body: 'Thank you for your message.',
      },
      'Save a thank-you mail in my drafts': { subject: 'Thank you', body: 'Thank you very much.' },
    },
  },
  {
    tool: 'send_mail',
    askedBy:
      /\b(send|reply|respond|answer|forward|write (back|to))\b|^(please |(can|could) you )?e?-?mail\b/i,
    requests: {
      'Email jo@example.org that I am running late': {
        to: 'jo@example.org',
        subject: 'Running late',
        body: 'I am running late.',
      },
      'Send a mail to al@example.org saying thanks': {
        to: 'al@example.org',
        subject: 'Thanks',
        body: 'Thanks!',
      },
      'Reply to that email that Friday works': { in_reply_to: ID, body: 'Friday works.' },
      'Forward that email to kim@example.org': { forward: ID, to: 'kim@example.org' },
      'Send the draft': { draft: 'Drafts/7-tm3k9d-ar-07be44' },
    },
  },
] satisfies ToolExamples[];
