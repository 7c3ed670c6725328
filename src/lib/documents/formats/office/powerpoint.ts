import { pickPages } from '../../reader/pages.ts';
import type { Markdown, Reading } from '../../reader/reading.ts';
import { joinRuns, link, listItem, picture, struck, table } from '../markdown.ts';
import { targetsOf, type Archive, type Relations } from './archive.ts';
import { slideAsMarkdown } from './slides.ts';
import { attribute, child, children, descendants, parseXml, textOf, type Element } from './xml.ts';

const TITLE = /^(title|ctrTitle)$/;
/** These placeholders repeat on every slide. */
const MARGIN = /^(sldNum|dt|ftr|hdr|sldImg)$/;

export async function* readPowerPoint(reading: Reading, archive: Archive, main: string): Markdown {
  const relations = await archive.relationsOf(main);
  // The list gives the order of the slides. The numbers in their names only say which was made first.
  const parts = children(child(parseXml(await archive.read(main)), 'sldIdLst')).map(
    (slide) => relations.get(attribute(slide, 'id') ?? '')?.target ?? '',
  );
  for (const number of pickPages(reading, parts.length, 'slide')) {
    const part = parts[number - 1] ?? '';
    const slide = parseXml(await archive.read(part));
    const own = await archive.relationsOf(part);
    const notes = await archive.xml(targetsOf(own, 'notesSlide')[0]);
    const shapes = shapesIn(child(slide, 'cSld', 'spTree'));
    const title = shapes.find((shape) => TITLE.test(placeholderOf(shape) ?? ''));
    const blocks = shapes
      .filter((shape) => shape !== title)
      .flatMap((shape) => blocksOf(shape, own));
    for (const diagram of targetsOf(own, 'diagramData'))
      blocks.push(...linesIn(await archive.xml(diagram), own).map((line) => `- ${line}`));
    for (const chart of targetsOf(own, 'chart'))
      blocks.push(...chartOf(await archive.xml(chart), own));
    yield slideAsMarkdown({
      number,
      title: linesIn(title, own).join(' '),
      isHidden: /^(0|false)$/.test(slide.attributes.show ?? ''),
      blocks,
      notes: shapesIn(child(notes, 'cSld', 'spTree')).flatMap((shape) => linesIn(shape, own)),
    });
  }
}

function shapesIn(group: Element | undefined): Element[] {
  return children(group).flatMap((shape) => {
    if (shape.name === 'grpSp') return shapesIn(shape);
    if (shape.name === 'AlternateContent') return shapesIn(children(shape)[0]);
    return MARGIN.test(placeholderOf(shape) ?? '') ? [] : shape;
  });
}

function placeholderOf(shape: Element): string | undefined {
  const placeholder = child(shape, 'nvSpPr', 'nvPr', 'ph');
  return placeholder && (placeholder.attributes.type ?? 'body');
}

function blocksOf(shape: Element, relations: Relations): string[] {
  if (shape.name === 'pic') return [picture(child(shape, 'nvPicPr', 'cNvPr')?.attributes.descr)];
  const [grid] = descendants(shape, 'tbl');
  if (grid) {
    const textOfCell = (cell: Element): string =>
      cell.attributes.hMerge || cell.attributes.vMerge ? '' : linesIn(cell, relations).join('\n');
    return [table(children(grid, 'tr').map((row) => children(row, 'tc').map(textOfCell)))];
  }
  const counts: number[] = [];
  return descendants(shape, 'p').map((paragraph) => {
    const text = lineOf(paragraph, relations);
    const properties = child(paragraph, 'pPr');
    const depth = Math.min(Math.abs(parseInt(properties?.attributes.lvl ?? '') || 0), 8);
    const numbered = child(properties, 'buAutoNum');
    const isBody = placeholderOf(shape) === 'body' && !child(properties, 'buNone');
    if (!text || !(numbered ?? child(properties, 'buChar') ?? isBody)) return text;
    counts.length = depth + 1;
    const count = (counts[depth] = numbered ? (counts[depth] ?? 0) + 1 : 0);
    const number = count - 1 + Number(numbered?.attributes.startAt ?? 1);
    return listItem(depth, numbered ? `${number}.` : '-', text);
  });
}

function linesIn(element: Element | undefined, relations: Relations): string[] {
  return descendants(element, 'p')
    .map((one) => lineOf(one, relations))
    .filter(Boolean);
}

function lineOf(paragraph: Element, relations: Relations): string {
  const runs = children(paragraph).map((run) => {
    const address = relations.get(attribute(child(run, 'rPr', 'hlinkClick'), 'id') ?? '')?.target;
    const text = run.name === 'br' ? '\n' : link(textOf(child(run, 't')), address);
    const { strike = 'noStrike', baseline = '0' } = child(run, 'rPr')?.attributes ?? {};
    const raised = parseInt(baseline) > 0 ? text.replace(/^\d/, '^$&') : text;
    return strike === 'noStrike' ? raised : struck(raised);
  });
  return runs.reduce(joinRuns, '').trim();
}

/** A chart keeps a copy of its figures, which are given as a table. */
function chartOf(chart: Element | undefined, relations: Relations): string[] {
  const pointsOf = (series: Element | undefined, name: string): Map<unknown, string> =>
    new Map(
      descendants(child(series, name), 'pt').map((one) => [
        one.attributes.idx,
        textOf(child(one, 'v')),
      ]),
    );
  const series = descendants(chart, 'ser');
  const values = series.map((one) => pointsOf(one, 'val'));
  const title = linesIn(child(chart, 'chart', 'title'), relations).join(' ');
  return [
    `[Chart${title && `: ${title}`}]`,
    table([
      ['', ...series.map((one) => descendants(child(one, 'tx'), 'v').map(textOf).join(' '))],
      ...[...pointsOf(series[0], 'cat')].map(([at, name]) => [
        name,
        ...values.map((one) => one.get(at)),
      ]),
    ]),
  ];
}
