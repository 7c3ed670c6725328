import { sayComment } from './asides.ts';
import type { OpenText } from './open-text.ts';
import { columnName, MAX_COLUMNS, type Rows, type Sheet } from './sheets.ts';
import { attribute, child, children, parseXml, slicesOf, startTagOf, type Element } from './xml.ts';

const MAX_ROWS = 1 << 24;
const HAS_VALUE = ['<text:p', 'value-type='].map((mark) => Buffer.from(mark));

/** A cell is stored with its text as it is shown, so no format has to be applied. */
export function openSheets(content: Buffer, text: OpenText): Sheet[] {
  return Array.from(slicesOf(content, 'table:table'), (xml) => {
    const start = /^(?:[^">]|"[^"]*")*?(?=\/?>)/.exec(xml.toString('utf8', 0, 4000))?.[0] ?? '';
    const sheet = parseXml(Buffer.from(`${start}/>`));
    return {
      name: sheet.attributes['table:name'] ?? '',
      isHidden: text.styleOf(sheet, 'table-properties', 'display') === 'false',
      open: () => Promise.resolve(contentOf(xml, text)),
    };
  });
}

function contentOf(xml: Buffer, text: OpenText): { rows: Rows[]; comments: string[] } {
  const rows: Rows[] = [];
  const comments: string[] = [];
  let next = 1;
  for (const slice of slicesOf(xml, 'table:table-row')) {
    const repeats = /number-rows-repeated=["'](\d+)/.exec(startTagOf(slice))?.[1];
    const [number, count] = [next, Math.min(Number(repeats ?? 1), MAX_ROWS)];
    next += count;
    if (!HAS_VALUE.some((mark) => slice.includes(mark))) continue;
    const cells = (): string[] => {
      const shown: string[] = [];
      let column = 0;
      for (const cell of children(parseXml(slice))) {
        const repeated = Number(cell.attributes['table:number-columns-repeated'] ?? 1);
        const end = Math.min(column + repeated, MAX_COLUMNS);
        const value = cell.name === 'table-cell' ? valueOf(cell, text) : '';
        const note = child(cell, 'annotation');
        const comment =
          note &&
          sayComment(undefined, text.within(note).join(' '), columnName(column) + String(number));
        if (comment && !comments.includes(comment)) comments.push(comment);
        for (let at = column; value && at < end; at++) shown[at] = value;
        column = end;
      }
      return shown;
    };
    const isHidden = /visibility=["'](collapse|filter)/.test(startTagOf(slice));
    rows.push({ number, count, isHidden, cells });
  }
  return { rows, comments };
}

/** A program other than an office suite may store a value without its text. */
function valueOf(cell: Element, text: OpenText): string {
  const lines = children(cell, 'p');
  if (lines.length > 0) return text.styled(cell, lines.map((line) => text.line(line)).join('\n'));
  const stored = ['value', 'date-value', 'time-value', 'boolean-value', 'string-value'];
  return stored.map((name) => attribute(cell, name)).find(Boolean) ?? '';
}
