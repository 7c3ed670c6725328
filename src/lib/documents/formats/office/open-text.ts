// OpenDocument writes text in the same way in documents, cells and slides.
import { heading, joinRuns, link, picture, struck, table } from '../markdown.ts';
import { Asides, TRACKED_CHANGES } from './asides.ts';
import { labelledItem, ListCounter, type ListLevel } from './numbering.ts';
import type { Break } from './paging.ts';
import { attribute, child, children, descendants, textOf, type Element } from './xml.ts';

const MAX_REPEATS = 100;
const MAX_LEVEL = 10;
const MAX_STYLE_CHAIN = 20;
/** These hold the patterns of indexes, a shape's description or text that isn't shown. */
const UNSEEN = /^(.+-source|.+-decls|forms|desc|title|ruby-text|number|notes|binary-data)$/;

interface List {
  levels: (ListLevel | undefined)[];
  counter: ListCounter;
  depth: number;
}

export class OpenText {
  readonly asides = new Asides();
  readonly #notes: Set<string>;
  readonly #styles = new Map<unknown, Element>();
  readonly #listStyles = new Map<unknown, (ListLevel | undefined)[]>();
  /** Holds the counters that a later list may go on with, by a list's id and by its style. */
  readonly #counters = new Map<unknown, ListCounter>();
  readonly #charts = new Map<unknown, string[]>();
  readonly #outline: List = { levels: [], counter: new ListCounter(), depth: 0 };

  constructor(notes: Set<string>) {
    this.#notes = notes;
  }

  learnStyles(styles: Element | undefined): void {
    for (const style of children(styles)) {
      if (style.name === 'style') this.#styles.set(attribute(style, 'name'), style);
      if (style.name === 'list-style')
        this.#listStyles.set(attribute(style, 'name'), levelsOf(style));
      if (style.name === 'outline-style') this.#outline.levels = levelsOf(style);
    }
  }

  /** Gives a property that an element's style sets, or one that it is based on. */
  styleOf(element: Element, group: string, property: string): string | undefined {
    let name = attribute(element, 'style-name');
    for (let step = 0; name !== undefined && step < MAX_STYLE_CHAIN; step++) {
      const style = this.#styles.get(name);
      const value = attribute(child(style, group), property);
      if (value !== undefined) return value;
      name = attribute(style, 'parent-style-name');
    }
    return undefined;
  }

  breakAt(element: Element): Break {
    if (element.name === 'soft-page-break') return 'before';
    if (!/^(p|h|table)$/.test(element.name)) return undefined;
    const group = element.name === 'table' ? 'table-properties' : 'paragraph-properties';
    const newLayout = attribute(
      this.#styles.get(attribute(element, 'style-name')),
      'master-page-name',
    );
    if (newLayout || this.styleOf(element, group, 'break-before') === 'page') return 'before';
    return this.styleOf(element, group, 'break-after') === 'page' ? 'after' : undefined;
  }

  /** A chart is a document of its own, whose figures are a table. */
  learnChart(link: string, content: Element | undefined): void {
    const chart = child(content, 'body', 'chart', 'chart');
    if (!chart) return;
    const title = this.within(child(chart, 'title')).join(' ');
    this.#charts.set(link, [
      `[Chart${title && `: ${title}`}]`,
      ...this.within({ ...chart, children: children(chart, 'table') }),
    ]);
  }

  within(parent: Element | undefined): string[] {
    return children(parent).flatMap((one) => this.blocks(one));
  }

  blocks(element: Element): string[] {
    const { name } = element;
    if (name === 'p' || name === 'h') return [this.#paragraph(element)];
    if (name === 'list') return this.#list(element);
    if (name === 'table') return [table(this.#rows(element))];
    if (name === 'annotation') return [this.#inline(element)];
    const chart = name === 'frame' && this.#charts.get(attribute(child(element, 'object'), 'href'));
    if (chart) return chart;
    if (name === 'frame' && child(element, 'image') && !child(element, 'table'))
      return [picture(textOf(child(element, 'desc') ?? child(element, 'title')))];
    if (name !== 'tracked-changes') return UNSEEN.test(name) ? [] : this.within(element);
    if (children(element).length > 0) this.#notes.add(TRACKED_CHANGES);
    return [];
  }

  #paragraph(element: Element, listLabel?: string): string {
    const text = this.line(element).trim();
    const style = attribute(element, 'style-name');
    const names = `${style} ${attribute(this.#styles.get(style), 'parent-style-name')}`;
    const [styled, styledLevel = '1'] = /\b(?:Title|Heading_20_(\d))\b/.exec(names) ?? [];
    if (text === '' || (element.name === 'p' && !styled)) return text;
    const level = Math.min(
      parseInt(attribute(element, 'outline-level') ?? styledLevel) || 1,
      MAX_LEVEL,
    );
    const isCounted = element.name === 'h' && attribute(element, 'is-list-header') !== 'true';
    const { counter, levels } = this.#outline;
    const label = listLabel ?? (isCounted && level > 0 ? counter.next(levels, level - 1) : '');
    return heading(level, `${label} ${text}`);
  }

  #list(element: Element, outer?: List): string[] {
    const style = attribute(element, 'style-name');
    const isContinued = attribute(element, 'continue-numbering') === 'true';
    const earlier = this.#counters.get(
      attribute(element, 'continue-list') ?? (isContinued && style),
    );
    const list = {
      levels: this.#listStyles.get(style) ?? outer?.levels ?? [],
      counter: outer?.counter ?? earlier ?? new ListCounter(),
      depth: outer ? outer.depth + 1 : 0,
    };
    if (!outer)
      for (const key of [style, attribute(element, 'id')]) this.#counters.set(key, list.counter);
    return children(element).flatMap((item) =>
      children(item).flatMap((block, at) => {
        if (block.name === 'list') return this.#list(block, list);
        if (at > 0 || item.name !== 'list-item') return this.blocks(block);
        const start = attribute(item, 'start-value');
        const label = list.counter.next(list.levels, list.depth, start ? Number(start) : undefined);
        if (block.name === 'h') return this.#paragraph(block, label);
        const text = this.blocks(block).join('\n');
        return text && labelledItem(list.depth, label, text);
      }),
    );
  }

  #rows(element: Element): string[][] {
    const repeated = <T>(one: Element, what: string, value: T): T[] =>
      Array.from({ length: Math.min(Number(attribute(one, what) ?? 1), MAX_REPEATS) }, () => value);
    return descendants(element, 'table-row').flatMap((row) => {
      const cells = children(row).flatMap((cell) => {
        if (!cell.name.endsWith('table-cell')) return [];
        const blocks = cell.name === 'table-cell' ? this.within(cell) : [];
        return repeated(cell, 'number-columns-repeated', blocks.filter(Boolean).join('\n'));
      });
      return repeated(row, 'number-rows-repeated', cells);
    });
  }

  line(element: Element): string {
    return this.styled(
      element,
      element.children.reduce<string>((all, node) => joinRuns(all, this.#inline(node)), ''),
    );
  }

  /** Marks the text if the element's style strikes it out. */
  styled(element: Element, text: string): string {
    const strike = this.styleOf(element, 'text-properties', 'text-line-through-style') ?? 'none';
    return strike === 'none' ? text : struck(text);
  }

  #inline(node: Element | string): string {
    if (typeof node === 'string') return node.replace(/[ \t\r\n]+/g, ' ');
    switch (node.name) {
      case 's':
        return ' '.repeat(
          Math.min(Math.abs(parseInt(attribute(node, 'c') ?? '') || 1), MAX_REPEATS),
        );
      case 'tab':
        return '\t';
      case 'line-break':
        return '\n';
      case 'a':
        return link(this.line(node), attribute(node, 'href'));
      case 'note':
        return this.asides.footnote(this.within(child(node, 'note-body')));
      case 'annotation':
        return this.asides.comment(textOf(child(node, 'creator')), this.within(node));
      case 'span': {
        if (this.styleOf(node, 'text-properties', 'display') === 'none') return '';
        const isRaised = /^(super|[1-9])/.test(
          this.styleOf(node, 'text-properties', 'text-position') ?? '',
        );
        return isRaised ? this.line(node).replace(/^\d/, '^$&') : this.line(node);
      }
      case 'ruby-text':
      case 'number':
        return '';
      default:
        // Frames and shapes are anchored in a paragraph, and hold paragraphs of their own.
        return attribute(node, 'anchor-type') || node.name === 'frame'
          ? this.asides.add(this.blocks(node))
          : this.line(node);
    }
  }
}

function levelsOf(style: Element): (ListLevel | undefined)[] {
  const levels: ListLevel[] = [];
  for (const one of children(style)) {
    const level = Math.min(Number(attribute(one, 'level') ?? 1), MAX_LEVEL);
    const shown = Math.min(Number(attribute(one, 'display-levels') ?? 1), level);
    const numbers = Array.from({ length: shown }, (_, at) => `%${level - shown + at + 1}%`).join(
      '.',
    );
    levels[level - 1] = {
      format: attribute(one, 'num-format'),
      pattern: `${attribute(one, 'num-prefix') ?? ''}${numbers}${attribute(one, 'num-suffix') ?? ''}`,
      start: Number(attribute(one, 'start-value') ?? 1),
    };
  }
  return levels;
}
