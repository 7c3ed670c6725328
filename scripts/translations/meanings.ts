/** What to collect. The patterns are matched against an English message, in lower case and without punctuation. */
export interface Meaning {
  /** Messages whose whole translation is taken. */
  names?: RegExp;
  /** Messages from whose translations single words are inferred. */
  uses?: RegExp;
  /** Messages that say nothing either way, since many languages have one word for both. */
  near?: RegExp;
  /** Whether sentences count too, and not only short labels. */
  sentences?: true;
  /** It means something only beside another word, so it is looked for in any text, however many uses it has. */
  qualifier?: true;
  /** An answer means nothing without a question, so it may look like an English word. */
  answer?: true;
}

const any = (words: string): RegExp => new RegExp(`\\b(${words})\\b`);
const only = (words: string): RegExp => new RegExp(`^(${words})$`);

const DELETE = 'delete|remove|erase|discard|uninstall|expunge|purge';
const DELETING = any(
  `${DELETE}|delet\\w+|remov\\w+|eras\\w+|discard\\w+|clear\\w*|empty\\w*|trash\\w*|wipe|lost|lose`,
);
const SENDING = any('send\\w*|sent|resend|submit\\w*|publish\\w*|post\\w*|forward\\w*|upload\\w*');
const OVERWRITING = any('replac\\w+|overwrit\\w+|overrid\\w+|substitut\\w+');
const GRAVE = new RegExp([DELETING, SENDING, OVERWRITING].map(({ source }) => source).join('|'));

export const MEANINGS = {
  delete: {
    names: only(
      `${DELETE}|trash|move to trash|empty trash|clear all|clear history|delete permanently|don t save|do not save|close without saving|discard changes`,
    ),
    uses: any(`${DELETE}|trash`),
    near: any('clear|empty|wipe|deleting|removing|deletion|removal'),
  },
  send: {
    names: only('send|send now|send message|submit|publish'),
    uses: any('send|resend|submit|publish'),
    near: any('sending|post|forward|upload'),
  },
  overwrite: {
    names: only('replace|overwrite|replace all'),
    uses: any('replace|overwrite'),
    near: OVERWRITING,
  },
  /** The forms that these verbs take in a question, such as "will be deleted". */
  question: {
    names: only(`${DELETE}|send|replace|overwrite`),
    uses: any(
      `${DELETE}|deleted|deleting|removed|erased|discarded|send|sent|replace|replaced|replacing|overwrite|overwritten`,
    ),
    near: GRAVE,
    sentences: true,
  },
  clear: {
    qualifier: true,
    names: only('clear'),
    uses: /^(clear|empty (the )?trash)\b/,
    near: any(`${DELETE}|clear|empty|clean|cleanup|reset`),
  },
  /** What is lost when it is cleared, unlike the text of a search box. */
  records: {
    qualifier: true,
    names: only('history|cookies|data'),
    uses: any('history|cookies|data'),
    near: any('log|recent|cookie|database|metadata'),
  },
  find: {
    qualifier: true,
    names: only('find|search'),
    uses: /^(find|search) and replace$/,
    near: any('find|search'),
  },
  yes: { names: only('yes|ok|continue|proceed|apply|confirm|accept|yes to all'), answer: true },
  no: { names: only('no|cancel'), answer: true },
} satisfies Record<string, Meaning>;

/** A translation that also serves for one of these is left out. Backing out never asks, and "Text" is a translator's slip. */
export const DISMISSAL = only('cancel|close|no|text');
/** A translation that is also in one of these counts only as a control's whole name. */
export const HARMLESS = only(
  'ok|open|save|edit|change|rename|undo|ignore|skip|back|quit|apply|stop|move|copy|export',
);
