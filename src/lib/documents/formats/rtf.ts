import iconv from 'iconv-lite';
import { LIMITS } from '../limits.ts';
import { checkSize, type Reading } from '../reader/reading.ts';
import { picture } from './markdown.ts';

/** Matches a run of spelled bytes, a control word with its number, an escaped sign, a brace or plain text. */
const TOKEN = /((?:\\'[\da-f]{2})+)|\\([a-z]+)(-?\d+)? ?|\\(.)|([{}])|([^\\{}\r\n]+)/gis;
/** The rest of a group is no text once it has one of these. */
const UNSEEN = /^(\*|fonttbl|colortbl|stylesheet|info|pict|nonshppict|object|fldinst|deleted|v)$/;
/** Footnotes and text boxes are marked as something that an old program may skip. */
const SEEN_AFTER_ALL = /^(footnote|shptxt)$/;
const CHARACTERS = new Map(
  Object.entries({
    par: '\n',
    line: '\n',
    row: '\n',
    sect: '\n',
    page: '\n',
    '\n': '\n',
    '\r': '\n',
    tab: '\t',
    cell: '\t',
    emdash: '—',
    endash: '–',
    bullet: '•',
    '~': ' ',
    _: '-',
    lquote: '‘',
    rquote: '’',
    ldblquote: '“',
    rdblquote: '”',
    '\\': '\\',
    '{': '{',
    '}': '}',
  }),
);
/** A font's character set decides what its bytes mean. */
const CODE_PAGES: Record<string, number | undefined> = {
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
};

/** Gives the words of an RTF file, without its layout. */
export function readRtf({ name, bytes }: Reading): string[] {
  checkSize(name, bytes.length, LIMITS.textBytes);
  let group = { isSeen: true, font: '', fallbackLength: 1, isStruck: false, isRaised: false };
  const outer: (typeof group)[] = [];
  const fonts = new Map<string, number | undefined>();
  let codePage = 1252;
  let text = '';
  let isInStrike = false;
  let wasRaised = false;
  const write = (run: string): void => {
    if (run === '') return;
    const isStruck = group.isStruck && !/[\n\t]/.test(run);
    if (isStruck !== isInStrike) text += '~~';
    text += group.isRaised && !wasRaised ? run.replace(/^\d/, '^$&') : run;
    [isInStrike, wasRaised] = [isStruck, group.isRaised];
  };
  let pending: Buffer[] = [];
  // A Unicode character is followed by a stand-in for old programs.
  let toSkip = 0;
  for (const [, hex, word, number = '', sign, brace, plain] of bytes
    .toString('latin1')
    .matchAll(TOKEN)) {
    const run = hex
      ? Buffer.from(hex.replaceAll("\\'", ''), 'hex')
      : plain && Buffer.from(plain, 'latin1');
    if (run) {
      if (group.isSeen) pending.push(run.subarray(toSkip));
      toSkip = Math.max(0, toSkip - run.length);
      continue;
    }
    const encoding = `cp${fonts.get(group.font) ?? codePage}`;
    if (pending.length > 0)
      write(
        iconv.decode(Buffer.concat(pending), iconv.encodingExists(encoding) ? encoding : 'cp1252'),
      );
    pending = [];
    const control = word ?? sign ?? '';
    toSkip = control === 'u' ? group.fallbackLength : 0;
    if (control === 'shppict' || (control === 'pict' && group.isSeen)) write(picture(undefined));
    if (brace === '{') outer.push({ ...group });
    else if (brace === '}') group = outer.pop() ?? group;
    else if (control === 'ansicpg') codePage = Number(number);
    else if (control === 'plain') group.isStruck = group.isRaised = false;
    else if (/^striked?$/.test(control)) group.isStruck = number !== '0';
    else if (/^(super|up)$/.test(control)) group.isRaised = number !== '0';
    else if (/^(sub|nosupersub)$/.test(control)) group.isRaised = false;
    else if (control === 'f') group.font = number;
    else if (control === 'fcharset') fonts.set(group.font, CODE_PAGES[number]);
    else if (SEEN_AFTER_ALL.test(control)) {
      group.isSeen = true;
      write('\n');
    } else if (control === 'uc') group.fallbackLength = Number(number);
    else if (UNSEEN.test(control) && number !== '0') group.isSeen = false;
    else if (group.isSeen)
      write(
        control === 'u' ? String.fromCharCode(Number(number)) : (CHARACTERS.get(control) ?? ''),
      );
  }
  write('\n');
  return [text.trim()];
}
