import type { Markdown, Reading } from '../../reader/reading.ts';
import { heading, joinRuns, link, picture, spaced, struck, table } from '../markdown.ts';
import { targetsOf, type Archive, type Relations } from './archive.ts';
import { Asides, margins, TRACKED_CHANGES } from './asides.ts';
import { labelledItem } from './numbering.ts';
import { PageCounter, pickBlocks, type Break } from './paging.ts';
import { isOn, valueOf, WordStyles } from './word-styles.ts';
import {
  attribute,
  child,
  children,
  descendants,
  elementsIn,
  prefixOf,
  slicesOf,
  unwrapped,
  textOf,
  type Element,
} from './xml.ts';

const MAX_SPAN = 64;
const CHARACTERS: Record<string, string | undefined> = {
  tab: '\t',
  ptab: '\t',
  br: '\n',
  cr: '\n',
  noBreakHyphen: '-',
};

export async function* readWord(reading: Reading, archive: Archive, main: string): Markdown {
  const relations = await archive.relationsOf(main);
  const part = (type: string): Promise<Element | undefined> =>
    archive.xml(targetsOf(relations, type)[0]);
  const notes = new Map<string, Element>();
  for (const type of ['footnotes', 'endnotes', 'comments'])
    for (const note of children(await part(type)))
      notes.set(`${note.name}Reference/${attribute(note, 'id')}`, note);
  const styles = new WordStyles(await part('styles'), await part('numbering'));
  const text = new WordText(styles, notes, relations, reading.notes);
  const textsOf = async (type: string): Promise<string[]> => {
    const parts = await Promise.all(targetsOf(relations, type).map((one) => archive.xml(one)));
    return parts.map((one) => text.plainBlocks(one).join(' '));
  };
  const [headers, footers] = [await textsOf('header'), await textsOf('footer')];
  const xml = await archive.read(main);
  const pages = new PageCounter(breaksIn(xml, styles));
  const body = elementsIn(xml, (_, parent) => parent === 'body')
    .flatMap((block) => unwrapped(block, /^(sdt|sdtContent)$/))
    .flatMap((block) => pages.place(block, [...text.blocks(block), ...text.asides.take()]));
  yield* spaced(
    margins('Header', headers),
    pickBlocks(reading, [...body]),
    margins('Footer', footers),
  );
}

function breaksIn(xml: Buffer, styles: WordStyles): (element: Element) => Break {
  // Whether a section ends its page is said by the section after it.
  const runsOn = Array.from(slicesOf(xml, `${prefixOf(xml)}sectPr`), (one) =>
    one.includes('"continuous"'),
  );
  let section = 0;
  return (element) => {
    if (element.name === 'br') return attribute(element, 'type') === 'page' ? 'forced' : undefined;
    if (element.name === 'lastRenderedPageBreak') return 'before';
    if (element.name === 'pPr') return styles.startsPage(element) ? 'before' : undefined;
    const endsSection = element.name === 'p' && child(element, 'pPr', 'sectPr');
    return endsSection && !runsOn[++section] ? 'after' : undefined;
  };
}

class WordText {
  readonly asides = new Asides();
  readonly #styles: WordStyles;
  /** Holds the footnotes, endnotes and comments, by the name and the id of what refers to them. */
  readonly #referred: Map<string, Element>;
  readonly #relations: Relations;
  readonly #notes: Set<string>;

  constructor(
    styles: WordStyles,
    referred: Map<string, Element>,
    relations: Relations,
    notes: Set<string>,
  ) {
    this.#styles = styles;
    this.#referred = referred;
    this.#relations = relations;
    this.#notes = notes;
  }

  plainBlocks(parent: Element | undefined): string[] {
    return [...this.#within(parent), ...this.asides.take()];
  }

  blocks(element: Element): string[] {
    if (this.#isDeleted(element)) return [];
    if (element.name === 'p') return [this.#paragraph(element)];
    if (element.name === 'tbl') return [table(this.#rows(element))];
    return this.#within(element);
  }

  #within(parent: Element | undefined): string[] {
    return shownIn(parent).flatMap((one) => this.blocks(one));
  }

  #paragraph(paragraph: Element): string {
    const properties = child(paragraph, 'pPr');
    const text = this.#inline(paragraph, valueOf(properties, 'pStyle')).trim();
    if (text === '' && child(properties, 'rPr', 'del')) return '';
    const item = this.#styles.nextItem(properties);
    const level = this.#styles.headingLevel(properties);
    if (text === '') return '';
    if (level) return heading(level, `${item?.label ?? ''} ${text}`);
    return item ? labelledItem(item.depth, item.label, text) : text;
  }

  #rows(element: Element): string[][] {
    const blanks = (count: string | undefined, less: number): string[] =>
      Array.from({ length: Math.min(Number(count ?? 0) - less, MAX_SPAN) }, () => '');
    return descendants(element, 'tr')
      .filter((row) => !children(child(row, 'trPr')).some((one) => this.#isDeleted(one)))
      .map((row) => [
        ...blanks(valueOf(row, 'trPr', 'gridBefore'), 0),
        ...descendants(row, 'tc').flatMap((cell) => [
          this.#within(cell).filter(Boolean).join('\n'),
          ...blanks(valueOf(cell, 'tcPr', 'gridSpan'), 1),
        ]),
      ]);
  }

  #inline(element: Element, paragraphStyle: string | undefined): string {
    const { name } = element;
    const inner = (): string =>
      shownIn(element).reduce((all, one) => joinRuns(all, this.#inline(one, paragraphStyle)), '');
    if (name === 't') return textOf(element);
    if (name === 'pPr' || name === 'rt' || this.#isDeleted(element)) return '';
    if (name === 'r') {
      if (isOn(child(element, 'rPr', 'vanish'))) return '';
      const isRaised = valueOf(element, 'rPr', 'vertAlign') === 'superscript';
      const text = isRaised ? inner().replace(/^\d/, '^$&') : inner();
      return this.#styles.strikes(element, paragraphStyle) ? struck(text) : text;
    }
    if (name === 'hyperlink')
      return link(inner(), this.#relations.get(attribute(element, 'id') ?? '')?.target);
    if (name === 'txbxContent') return this.asides.add(this.#within(element));
    if (name === 'imagedata') return picture(attribute(element, 'title'));
    if (name === 'inline' || name === 'anchor') {
      const { descr, title } = child(element, 'docPr')?.attributes ?? {};
      const isPicture = ['blip', 'chart'].some((one) => descendants(element, one).length > 0);
      // A text box or a line is a drawing too. The other children hold only its position.
      const mark = descr || isPicture ? picture(descr || title) : '';
      return children(element, 'graphic').reduce(
        (all, one) => all + this.#inline(one, undefined),
        mark,
      );
    }
    if (name.endsWith('Reference')) return this.#reference(element);
    return CHARACTERS[name] ?? inner();
  }

  #reference(element: Element): string {
    const key = `${element.name}/${attribute(element, 'id')}`;
    const note = this.#referred.get(key);
    if (!note) return '';
    // Each is read once, so a note that refers to itself can't loop.
    this.#referred.delete(key);
    return note.name === 'comment'
      ? this.asides.comment(attribute(note, 'author'), this.#within(note))
      : this.asides.footnote(this.#within(note));
  }

  #isDeleted({ name }: Element): boolean {
    const isDeleted = name === 'del' || name === 'moveFrom';
    if (isDeleted || name === 'ins' || name === 'moveTo') this.#notes.add(TRACKED_CHANGES);
    return isDeleted;
  }
}

/** A text box is stored twice, for new programs and for old ones. */
function shownIn(element: Element | undefined): Element[] {
  return children(element).slice(0, element?.name === 'AlternateContent' ? 1 : undefined);
}
