// These rules read mail, web and IP addresses, file names and versions, in all of which a dot is not a decimal point.
import { LETTERS, re, rule, table } from '../rule.ts';
import { END, sayDigits, sayInPairs, sayNumber, sayTwoDigits, START } from './number-words.ts';

const MARKS = table('.=dot, @=at, -=dash, _=underscore, +=plus, /=slash, %=percent, :=colon');
const PART = re`[${LETTERS}]+(?:-[${LETTERS}]+)*`;
const OCTET = re`(?:25[0-5]|2[0-4]\d|1?\d?\d)`;
const VERSIONED = re`[Vv]ersions?|[Rr]elease|[Kk]ernel|[Ss]ection|[Ff]irmware|Python|Ubuntu|Debian|Linux|Node|macOS|iOS|Android|Ruby|Rust|PHP|Perl|Plasma`;
/** Matches what has dots but is no name, such as "e.g", "Ph.D" and "8.30p.m". */
const ABBREVIATION =
  /^(?:[a-z](?:\.[a-z])+|(?:\w+-)?[\d.]+[ap]\.m(?:-.*)?|Ph\.D|[BM]\.Sc|sq\.\w+|fl\.oz)$/i;
const SITE = /\.(?:com|org|net|edu|gov|io|dev|app|ai|info|co|uk|de|fr|eu|ca|au)$/i;

export const COMPUTER_NAMES = [
  rule(re`(?<![\w.%+-])([\w.%+-]+@${PART}(?:\.${PART})*\.[A-Za-z]+)\b`, (_, address) =>
    sayName(address),
  ),
  rule(
    re`${START}(?<!\b[Vv]ersion )(${OCTET}(?:\.${OCTET}){3})${END}(?::(\d+)|/(\d\d?)\b)?`,
    (_, address, port, prefix) => {
      const octets = address
        .split('.')
        .map((octet) => (octet.length > 2 ? sayDigits(octet) : sayNumber(octet)));
      return octets.join(' dot ') + sayPort(port) + (prefix && ` slash ${sayNumber(prefix)}`);
    },
  ),
  rule(
    re`(?<![\w:])((?=[\da-f:]*::|(?:\w+:){5})[\da-f]*(?::[\da-f]{0,4}){2,7})(?<!:)(?![\w:])`,
    (_, address) =>
      /\d/.test(address)
        ? Array.from(
            address,
            (sign) => MARKS.get(sign) ?? (sayDigits(sign) || sign.toUpperCase()),
          ).join(' ')
        : undefined,
    'i',
  ),
  rule(re`\blocalhost:(\d+)`, (_, port) => `localhost${sayPort(port)}`),
  rule(
    re`(?<![${LETTERS}-])(${PART}(?:\.${PART})*)\.([a-z][a-z\d]*|[A-Z][A-Z\d]{1,3}|7z)${END}(?::(\d+)\b)?((?:/[\w-]+(?:\.\w+)*)*)`,
    (_, stem, ending, number, path) => {
      const name = `${stem}.${ending}`;
      if (ABBREVIATION.test(name)) return undefined;
      if (SITE.test(name)) return sayName(name) + sayPort(number) + (path && ` ${sayName(path)}`);
      // A file's name is recognised without its dashes, whereas an address may have to be typed.
      const line = number && ` line ${sayNumber(number)}`;
      return `${sayName(stem.replace(/[-_]/g, ' '))} dot ${ending}${line}${path}`;
    },
  ),
  rule(re`(?<![^ ("“‘])\.(?=[A-Za-z]{2})`, 'dot '),
  rule(
    re`\b(?:v|[Vv]er\.? ?|V(?=\d+\.\d))(\d+(?:\.\d+)*)${END}`,
    ({ before }, version) => `${/version $/i.test(before) ? '' : 'version '}${sayVersion(version)}`,
  ),
  rule(re`(?<=\b(?:${VERSIONED}) )(\d+(?:\.\d+)+)${END}`, (_, version) => sayVersion(version)),
  rule(re`-(alpha|beta|rc)\.?(?=\d)`, ' $1 '),
  // Groups of three digits are a phone number, or thousands as Europe writes them.
  rule(re`(?<![\w.])(?!\d{1,3}(?:\.\d{3,4}){2,}\b)(\d+(?:\.\d+){2,})${END}`, (_, version) =>
    sayVersion(version),
  ),
];

function sayName(name: string): string {
  return name
    .replace(/^www\b/, 'W W W')
    .replace(/[.@_+/%-]/g, (mark) => ` ${MARKS.get(mark) ?? ''} `)
    .replace(
      /\d+/g,
      (digits) => ` ${digits.length === 3 ? sayDigits(digits) : sayInPairs(digits)} `,
    )
    .trim();
}

function sayVersion(version: string): string {
  return version
    .split('.')
    .map((part) => (part.length > 2 ? sayInPairs(part) : sayTwoDigits(part)))
    .join(' point ');
}

function sayPort(port: string): string {
  return port && ` port ${port.length === 4 ? sayInPairs(port) : sayDigits(port)}`;
}
