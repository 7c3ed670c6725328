export interface Person {
  /** It is empty when only the address is known. */
  name: string;
  address: string;
}

export interface Attachment {
  /** This is the number of its part in IMAP's terms, such as 2.1. */
  part: string;
  name: string;
  type: string;
  /** The server gives only the encoded size, so this is an estimate. */
  size: number;
  /** It is a logo within the text or a signature, which nobody means by "has an attachment". */
  isIncidental: boolean;
}

/** A message on the server. Its `text` is only the start when it comes from a search. */
export interface StoredMessage {
  id: string;
  folder: string;
  from: Person[];
  replyTo: Person[];
  to: Person[];
  cc: Person[];
  bcc: Person[];
  subject: string;
  /** This is the time that the sender gave, or else the time at which it arrived. */
  sentAt: number;
  messageId: string | undefined;
  inReplyTo: string | undefined;
  references: string[];
  isUnread: boolean;
  isDraft: boolean;
  isEncrypted: boolean;
  /** It has an HTML version. */
  isFormatted: boolean;
  text: string;
  /** The text goes on beyond what was fetched. */
  isCut: boolean;
  attachments: Attachment[];
}

export type TextField = 'text' | 'from' | 'to' | 'cc' | 'bcc' | 'subject' | 'body';

export type Condition =
  | { kind: 'words'; field: TextField; words: string }
  | { kind: 'flag'; flag: 'seen' | 'flagged' | 'answered' }
  | { kind: 'size'; bound: 'larger' | 'smaller'; bytes: number }
  | { kind: 'not'; condition: Condition }
  | { kind: 'any' | 'all'; conditions: Condition[] };

export interface Search {
  /** All of these must hold. */
  conditions: Condition[];
  /** `usual` is the mailbox in the settings. `most` leaves out the trash, junk and drafts. */
  where: 'usual' | 'most' | 'all' | { folder: string };
  /** These bound the time of arrival. */
  since?: number;
  before?: number;
  hasAttachment?: boolean;
  /** The results start after this many, with the newest first. */
  offset: number;
  limit: number;
}

export interface Found {
  messages: StoredMessage[];
  total: number;
  /** This many older candidates were not checked for their date or attachments, and are not in the total. */
  unchecked: number;
  /** It is set when the server found nothing, and the headers of this many messages were then compared without accents. */
  withoutAccents?: { compared: number; isAll: boolean };
  searched: string[];
  skipped: string[];
}

/** A message to be saved or sent. It has been checked, and holds all that will be in it. */
export interface Outgoing {
  from: Person;
  to: Person[];
  cc: Person[];
  bcc: Person[];
  subject: string;
  text: string;
  inReplyTo: string | undefined;
  references: string[];
  files: { name: string; type: string | undefined; bytes: Buffer }[];
}

export interface Delivery {
  accepted: string[];
  refused: { address: string; reason: string }[];
}
