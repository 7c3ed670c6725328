import { Problem } from '../../../errors.ts';
import { isBinaryDocumentName } from '../../kinds.ts';
import { damaged, locked, type Markdown, type Reading } from '../../reader/reading.ts';
import { Archive, targetsOf } from './archive.ts';
import { readEpub } from './epub.ts';
import { readExcel } from './excel.ts';
import { readOpenDocument } from './open-document.ts';
import { readPowerPoint } from './powerpoint.ts';
import { withScans } from './scans.ts';
import { readWord } from './word.ts';
import { BrokenXml } from './xml.ts';

/** Tells the format of a zip archive by its parts, since a file's name may be wrong. */
export async function* readOffice(reading: Reading): Markdown {
  try {
    const archive = await Archive.open(reading);
    yield* withScans(reading, archive, await formatOf(reading, archive));
  } catch (error) {
    throw error instanceof BrokenXml ? damaged(reading.name, 'its XML is broken') : error;
  }
}

async function formatOf(reading: Reading, archive: Archive): Promise<Markdown> {
  const { name } = reading;
  if (archive.has('META-INF/container.xml')) return readEpub(reading, archive);
  const manifest = 'META-INF/manifest.xml';
  if (archive.has(manifest) && (await archive.read(manifest)).includes(':encryption-data'))
    throw locked(name);
  if (archive.has('content.xml')) return readOpenDocument(reading, archive);
  const usual = ['word/document.xml', 'xl/workbook.xml', 'ppt/presentation.xml'];
  const [main = usual.find((part) => archive.has(part)) ?? ''] = targetsOf(
    await archive.relationsOf(''),
    'officeDocument',
  );
  if (main.endsWith('.bin'))
    throw new Problem(`${name} is a binary Excel workbook. Save it as .xlsx.`);
  if (/^word\/|document\d*\.xml$/.test(main) && !main.startsWith('visio/'))
    return readWord(reading, archive, main);
  if (/^xl\/|workbook\.xml$/.test(main)) return readExcel(reading, archive, main);
  if (/^ppt\/|presentation\.xml$/.test(main)) return readPowerPoint(reading, archive, main);
  if (isBinaryDocumentName(name)) throw damaged(name, 'there is no document in it');
  throw new Problem(`${name} is a zip archive, not a document. Unpack it first.`);
}
