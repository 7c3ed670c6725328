import { LETTERS, re, rule, type Around } from '../rule.ts';
import { sayInPairs, sayNumber, sayOrdinal } from './number-words.ts';

const VALUES: Record<string, number> = { I: 1, V: 5, X: 10, L: 50, C: 100, D: 500, M: 1000 };
const NUMERAL = re`(?=[MDCLXVI])M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})`;

const NUMBERED =
  /\b(?:war|chapter|part|volume|vol\.|book|act|scene|section|article|title|phase|stage|type|class|grade|level|tier|episode|appendix|schedule|division|psalm|canto|mark|bowl|apollo|vatican|saturn|fantasy|rocky)s? $/i;
const RULER =
  /\b(?:Henry|Edward|George|Charles|James|William|Richard|Elizabeth|Mary|Louis|Philip|Philippe|Felipe|Carlos|Napoleon|Alexander|Nicholas|Peter|Catherine|Ivan|Frederick|Friedrich|Wilhelm|Ludwig|Otto|Francis|Ferdinand|Leopold|Joseph|Isabella|Gustaf|Gustav|Harald|Margrethe|John|Paul|Pius|Benedict|Leo|Gregory|Clement|Innocent|Urban|Ramesses|Ramses|Thutmose|Ptolemy|Cleopatra|Darius|Constantine|Justinian|Mehmed|Suleiman) $/;
const TITLED =
  /\b(?:King|Queen|Pope|Emperor|Empress|Tsar|Kaiser|Prince|Sultan|Pharaoh)(?: [A-Z][a-zé]+){1,2} $/;
/** Matches a full name, after which II and III tell a son from his father. */
const FULL_NAME =
  /\b(?:John|William|Henry|Robert|James|George|Charles|Thomas|Richard|Joseph|Martin|Bill)(?: [A-Z]\.| [A-Z][a-z]+){1,2},? $/;
const NAME =
  /\b(?!(?:The|An?|This|That|Your|My|His|Her|Size|Use|Give|Start|Open|Try) )[A-Z][a-z]+ $/;
/** Matches what follows the pronoun "I", and never follows a numeral. */
const VERB =
  /^(?:['’](?:m|d|ll|ve)| (?:am|have|think|know|like|love|want|need|read|wrote|would|will|can|could|should|do|did|don|didn|can['’]t|just|mean|said|saw|met))\b/;

export const ROMAN_NUMERALS = [
  rule(
    re`\bWW ?(II?|[12])\b`,
    (_, war) => `World War ${war === 'I' || war === '1' ? 'one' : 'two'}`,
  ),
  rule(
    re`(?<![\w&./-])(${NUMERAL})(?<=[MDCLXVI])(?![${LETTERS}&/+#]|-[A-Za-z]|\.\w)`,
    (around, numeral) => sayNumeral(numeral, around),
  ),
];

function sayNumeral(numeral: string, around: Around): string | undefined {
  const { before, after } = around;
  const value = valueOf(numeral);
  const isSmall = /^[IVX]+$/.test(numeral);
  if (numeral === 'I' && VERB.test(after)) return undefined;
  if (isSmall && isRuler(numeral, around))
    return `the ${sayOrdinal(value).replace(/^./, (first) => first.toUpperCase())}`;
  if (isSmall && numeral.length > 1 && /^ (?:century|dynasty|Olympiad|Corps)/i.test(after))
    return sayOrdinal(value);
  if (isCounted(numeral, isSmall, before)) return sayNumber(String(value));
  // No English word or usual abbreviation is so long a numeral.
  if (numeral.length > 4 || /^MMX/.test(numeral))
    return value > 1000 ? sayInPairs(String(value)) : sayNumber(String(value));
  return undefined;
}

function isRuler(numeral: string, { before, after }: Around): boolean {
  if (TITLED.test(before)) return true;
  if (/^I{2,3}$|^IV$/.test(numeral) && FULL_NAME.test(before)) return true;
  if (!RULER.test(before)) return false;
  // One letter may be an initial, as in "John V. Smith", or the pronoun, as in "I told Mary I was late".
  if (numeral.length === 1 && /^\.? [A-Z]/.test(after)) return false;
  return (
    numeral !== 'I' ||
    /^(?:[.,;:)?!]|$|['’]s| of\b| and\b)/.test(after) ||
    /(?:^|\b(?:of|under|by) )\w+ $/.test(before)
  );
}

function isCounted(numeral: string, isSmall: boolean, before: string): boolean {
  const label = NUMBERED.exec(before)?.[0];
  if (numeral.length === 1)
    return (
      isSmall &&
      label !== undefined &&
      (/^[A-Z]/.test(label) || numeral === 'V' || /world war $/i.test(before)) &&
      !(numeral === 'I' && label === 'Mark ')
    );
  if (label)
    return (
      !/^(?:MIX|CD|DC|MD|CV|MC|MM|DI|MI|CM|DIV|CLI)$/.test(numeral) &&
      (numeral !== 'XL' || label === 'Bowl ')
    );
  if (!isSmall || /^XXX?$/.test(numeral)) return false;
  return (
    !/^(?:IV|VI|XI)$/.test(numeral) ||
    NAME.test(before) ||
    /\b(?:one|two|three),? (?:and |or |to )?$/.test(before)
  );
}

function valueOf(numeral: string): number {
  return Array.from(numeral, (letter) => VALUES[letter] ?? 0).reduce(
    (sum, value, index, values) => sum + (value < (values[index + 1] ?? 0) ? -value : value),
    0,
  );
}
