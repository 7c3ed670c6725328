import { pickPages } from '../../reader/pages.ts';
import type { Markdown, Reading } from '../../reader/reading.ts';
import { spaced } from '../markdown.ts';
import type { Archive } from './archive.ts';
import { margins } from './asides.ts';
import { openSheets } from './open-sheets.ts';
import { OpenText } from './open-text.ts';
import { PageCounter, pickBlocks } from './paging.ts';
import { readSheets } from './sheets.ts';
import { slideAsMarkdown } from './slides.ts';
import {
  attribute,
  child,
  children,
  descendants,
  elementsIn,
  parseXml,
  slicesOf,
  unwrapped,
  type Element,
} from './xml.ts';

/** These frames repeat on every slide. */
const MARGIN = /^(page-number|date-time|footer|header)$/;

export async function* readOpenDocument(reading: Reading, archive: Archive): Markdown {
  const content = await archive.read('content.xml');
  const text = new OpenText(reading.notes);
  const [automatic] = slicesOf(content, 'office:automatic-styles');
  const [, kind] = /<office:body>\s*<office:(\w+)/.exec(startOfBody(content)) ?? [];
  const styles = kind === 'spreadsheet' ? undefined : await archive.xml('styles.xml');
  text.learnStyles(child(styles, 'styles'));
  text.learnStyles(automatic && parseXml(automatic));
  for (const object of kind === 'spreadsheet' ? [] : slicesOf(content, 'draw:object')) {
    const link = attribute(parseXml(object), 'href') ?? '';
    text.learnChart(link, await archive.xml(archive.locate('', `${link}/content.xml`)));
  }
  if (kind === 'spreadsheet') yield* readSheets(reading, openSheets(content, text));
  else if (kind === 'presentation' || kind === 'drawing') yield* slidesOf(reading, content, text);
  else yield* documentOf(reading, content, styles, text);
}

function startOfBody(content: Buffer): string {
  const at = content.indexOf('<office:body>');
  return content.toString('latin1', at, at + 200);
}

function documentOf(
  reading: Reading,
  content: Buffer,
  styles: Element | undefined,
  text: OpenText,
): Generator<string> {
  const parts = children(child(styles, 'master-styles')).flatMap((page) => children(page));
  const textsOf = (name: string): string[] =>
    parts
      .filter((part) => part.name.startsWith(name) && attribute(part, 'display') !== 'false')
      .map((part) => [...text.within(part), ...text.asides.take()].join(' '));
  const pages = new PageCounter((element) => text.breakAt(element));
  const body = elementsIn(content, (_, parent) => parent === 'text')
    .flatMap((block) => unwrapped(block, /^section$/))
    .flatMap((block) => pages.place(block, [...text.blocks(block), ...text.asides.take()]));
  return spaced(
    margins('Header', textsOf('header')),
    pickBlocks(reading, [...body]),
    margins('Footer', textsOf('footer')),
  );
}

function* slidesOf(reading: Reading, content: Buffer, text: OpenText): Generator<string> {
  const pages = [...elementsIn(content, (name) => name === 'page')];
  const isShown = (shape: Element): boolean => !MARGIN.test(attribute(shape, 'class') ?? '');
  for (const number of pickPages(reading, pages.length, 'slide')) {
    const page = pages[number - 1];
    if (!page) continue;
    const shapes = children(page).filter(isShown);
    const title = shapes.find((shape) => attribute(shape, 'class') === 'title');
    const blocks = shapes.filter((shape) => shape !== title).flatMap((shape) => text.blocks(shape));
    yield slideAsMarkdown({
      number,
      title: descendants(title, 'p')
        .flatMap((line) => text.blocks(line))
        .join(' '),
      isHidden: text.styleOf(page, 'drawing-page-properties', 'visibility') === 'hidden',
      blocks: [...blocks, ...text.asides.take()],
      notes: children(child(page, 'notes'))
        .filter(isShown)
        .flatMap((shape) => text.blocks(shape)),
    });
  }
}
