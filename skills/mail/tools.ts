import type { Skill } from '../../src/skills/api.ts';
import { saveAttachment } from './attachments.ts';
import { draftMail } from './drafting.ts';
import { markMail } from './marking.ts';
import { readMail, searchMail } from './reading.ts';
import { sendMail } from './sending.ts';

const mail: Skill = (context) =>
  [searchMail, readMail, saveAttachment, markMail, draftMail, sendMail].map((tool) =>
    tool(context),
  );

export default mail;
