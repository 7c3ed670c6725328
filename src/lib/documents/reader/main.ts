// This is the entry of the reader's process. It carries out one request at a time, and loads each parser when it is needed.
import { bugIn } from 'agent-harness/bugs';
import { explain } from '../../errors.ts';
import { kindOf } from '../kinds.ts';
import type { Method, Reply, Requests } from '../requests.ts';
import { excerptOf, wholeTextOf } from './excerpt.ts';
import { Progress, progressOn } from './progress.ts';
import { load } from './reading.ts';

const requests: Requests = {
  read: async ({ source, part, length, ocr }) =>
    excerptOf(await progressOn(source, part, ocr), Math.floor(part.offset ?? 0), length),
  extract: async ({ source, length, ocr }) =>
    wholeTextOf(new Progress({ ...(await load(source, {}, ocr)), isForSearch: true }), length),
  async picture({ source }) {
    const { pictureForModel } = await import('../formats/picture.ts');
    return pictureForModel(await load(source));
  },
  async views({ source, pages }) {
    const reading = await load(source, { pages });
    if (kindOf(reading.name, reading.bytes) === 'pdf')
      return (await import('../formats/pdf.ts')).pagesForModel(reading);
    return (await import('../formats/picture.ts')).tilesForModel(reading);
  },
  async compose({ format, content, formulas }) {
    const text = (await import('../writing/text.ts')).fitForXml(content);
    if (format === 'docx') return (await import('../writing/word.ts')).wordFrom(text);
    return (await import('../writing/excel.ts')).excelFrom(text, formulas);
  },
  async html({ pages }) {
    const { htmlAsMarkdown } = await import('../formats/html.ts');
    return pages.map((page) => htmlAsMarkdown(page));
  },
};

function replyTo(error: unknown): Reply {
  const bug = bugIn(error);
  return bug ? { bug: { message: bug.message, stack: bug.stack } } : { error: explain(error) };
}

process.on('message', ({ method, input }: { method: Method; input: never }) => {
  void requests[method](input)
    .then((value): Reply => ({ value }), replyTo)
    .then((reply) => process.send?.(reply));
});
// The daemon is gone, so this process ends its whole group, which may hold Tesseract.
process.on('disconnect', () => process.kill(-process.pid, 'SIGKILL'));
// PDF.js leaves promises of its own rejected when a part of a file is damaged, and reads the rest.
process.on('unhandledRejection', () => undefined);
