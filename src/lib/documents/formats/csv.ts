import { parse } from 'csv-parse/sync';
import { decodeText } from '../../text/text.ts';
import { LIMITS } from '../limits.ts';
import { checkSize, type Markdown, type Reading } from '../reader/reading.ts';
import { readSheets, type Sheet } from './office/sheets.ts';

const DELIMITERS = [',', ';', '\t', '|'];

/** Reads a CSV file as a workbook of one sheet, so that a range can be picked from it. */
export function readCsv(reading: Reading): Markdown {
  const { name, bytes } = reading;
  checkSize(name, bytes.length, LIMITS.textBytes);
  const text = decodeText(bytes, name);
  const start = text.slice(0, 4000).replace(/"[^"]*"|(?<=\d),(?=\d\d[;\t\r\n])/g, '');
  const [delimiter] = DELIMITERS.toSorted((a, b) => start.split(b).length - start.split(a).length);
  const options = { delimiter, bom: true, relax_column_count: true, relax_quotes: true };
  const rows = parse(text, options).map((cells, at) => ({
    number: at + 1,
    count: 1,
    cells: () => cells,
  }));
  const open: Sheet['open'] = () => Promise.resolve({ rows, comments: [] });
  reading.part = { ...reading.part, sheet: undefined };
  return readSheets(reading, [{ name: 'CSV', isHidden: false, open }]);
}
