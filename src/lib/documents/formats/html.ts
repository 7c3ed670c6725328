import { DomUtils, parseDocument } from 'htmlparser2';
import { decodeText, oneLine } from '../../text/text.ts';
import { LIMITS } from '../limits.ts';
import { checkSize, type Reading } from '../reader/reading.ts';
import { HtmlStyles, type Element, type Node } from './html-styles.ts';
import {
  heading,
  joinBlocks,
  joinRuns,
  link,
  listItem,
  picture,
  struck,
  table,
} from './markdown.ts';

const UNSEEN = /^(title|script|style|template|svg|iframe|object|select|datalist|rp|rt|xml)$/;
const BLOCK =
  /^(html|body|p|div|section|article|aside|header|footer|nav|main|form|fieldset|address|center|figure|figcaption|details|summary|dl|dt|dd|hr|li|caption|tr|td|th|thead|tbody|tfoot)$/;
/** Newsletters fill their preview line with these. A lone joiner is kept, since emoji and Persian need it. */
const PADDING = /[\u00ad\u200b\u2060\ufeff]|\u034f|(?<!\S)[\u200c-\u200f]+|[\u200c-\u200f]+(?!\S)/g;
/** What is nested deeper than this is given as plain text, so that the stack can't overflow. */
const MAX_DEPTH = 400;
const MAX_SPAN = 100;

export function readHtml({ name, bytes }: Reading): string[] {
  checkSize(name, bytes.length, LIMITS.textBytes);
  return [htmlAsMarkdown(decodeHtml(bytes, name), { withTitle: true })];
}

/** UTF-8 that is valid is believed over the page's own label, which is often left over from before it was saved. */
export function decodeHtml(bytes: Buffer, name: string): string {
  const label = /(?:charset|encoding)\s*=\s*["']?([\w-]+)/i.exec(bytes.toString('latin1', 0, 2048));
  for (const encoding of ['utf-8', label?.[1] ?? 'utf-8']) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      // The label is unknown or wrong, so the next way is tried.
    }
  }
  return decodeText(bytes, name);
}

/** A book's `css` comes from files of its own. */
export function htmlAsMarkdown(
  html: string,
  { withTitle = false, css = '', isBook = false } = {},
): string {
  const { children } = parseDocument(html, { recognizeSelfClosing: true });
  const styles = new HtmlStyles(children, css);
  const text = joinBlocks(new Page(styles, isBook).blocksOf(children, 0));
  const [element] = withTitle ? DomUtils.getElementsByTagName('title', children, true, 1) : [];
  const title = element ? oneLine(DomUtils.textContent(element)) : '';
  return title && text && !text.includes(title) ? `Title: ${title}\n\n${text}` : text;
}

class Page {
  readonly #styles: HtmlStyles;
  readonly #isBook: boolean;

  constructor(styles: HtmlStyles, isBook: boolean) {
    this.#styles = styles;
    this.#isBook = isBook;
  }

  /** In mail and on the web, a picture without a description is mostly a spacer or an ornament. */
  #picture({ attribs: { alt } }: Element): string {
    return this.#isBook || alt?.trim() ? picture(alt) : '';
  }

  #isSeen(element: Element): boolean {
    return !UNSEEN.test(element.name) && !this.#styles.hides(element);
  }

  blocksOf(nodes: Node[], depth: number): string[] {
    const blocks: string[] = [];
    let line = '';
    const endLine = (): void => {
      const lines = line.replace(PADDING, '').split('\n').map(oneLine);
      const text = lines
        .join('\n')
        .replace(/\n{3,}/g, '\n\n')
        .trim();
      if (text) blocks.push(text);
      line = '';
    };
    const visit = (node: Node, level: number): void => {
      if (DomUtils.isText(node)) line += node.data.replace(/\s+/g, ' ');
      if (!DomUtils.isTag(node) || !this.#isSeen(node)) return;
      if (level > MAX_DEPTH) {
        line += DomUtils.filter(DomUtils.isText, node).map(DomUtils.textContent).join(' ');
        return;
      }
      const own = this.#ownBlocks(node, level + 1);
      if (own) {
        endLine();
        for (const block of own)
          if (block) blocks.push(this.#styles.strikes(node) ? struck(block) : block);
      } else if (node.name === 'br') line += '\n';
      else if (node.name === 'img') line += this.#picture(node);
      else if (node.name === 'a' && node.attribs.href) {
        const inner = this.blocksOf(node.children, level + 1).join('\n');
        const words = DomUtils.isText(node.lastChild ?? node) ? DomUtils.textContent(node) : '';
        line += /^\s/.test(words) ? ' ' : '';
        line += link(inner, inner.includes('\n') ? undefined : node.attribs.href);
        line += /\s$/.test(words) ? ' ' : '';
      } else {
        // Without a mark, "10" with a raised "2" would read as 102.
        if (this.#styles.raises(node) && /^\d/.test(DomUtils.textContent(node))) line += '^';
        const [from, count] = [line.length, blocks.length];
        for (const child of node.children) visit(child, level + 1);
        if (!this.#styles.strikes(node)) return;
        const start = blocks.length > count ? 0 : from;
        line = joinRuns(line.slice(0, start), struck(line.slice(start)));
        for (const block of blocks.splice(count)) blocks.push(struck(block));
      }
    };
    for (const node of nodes) visit(node, depth);
    endLine();
    return blocks;
  }

  /** Gives nothing for an element that is part of a line. */
  #ownBlocks(element: Element, depth: number): string[] | undefined {
    const { name, children } = element;
    const inner = (): string[] => this.blocksOf(children, depth);
    const level = this.#styles.headingLevel(element);
    if (level) {
      const text = inner().join(' ');
      return [text && heading(level, text)];
    }
    if (name === 'pre') return [`\`\`\`\n${preformatted(element)}\n\`\`\``];
    if (name === 'blockquote') return [joinBlocks(inner()).replace(/^(?=.)/gm, '> ')];
    if (name === 'ul' || name === 'ol') return [this.#list(element, depth)];
    if (name === 'table') return this.#table(element, depth);
    return BLOCK.test(name) ? inner() : undefined;
  }

  #list({ name, attribs, children }: Element, depth: number): string {
    let number = Number(attribs.start) || 1;
    const items = children.map((child) => {
      const text = this.blocksOf([child], depth).join('\n');
      if (!text || !DomUtils.isTag(child) || child.name !== 'li') return text && `  ${text}`;
      return listItem(0, name === 'ol' ? `${number++}.` : '-', text.replaceAll('\n', '\n  '));
    });
    return items.filter(Boolean).join('\n');
  }

  /** Mail and old pages use tables for layout, and those are read as running text. */
  #table(element: Element, depth: number): string[] {
    const within = (parent: Element, names: RegExp): Element[] =>
      parent.children
        .filter(DomUtils.isTag)
        .filter((one) => names.test(one.name) && this.#isSeen(one));
    const rows = within(element, /^(tr|thead|tbody|tfoot)$/)
      .flatMap((one) => (one.name === 'tr' ? [one] : within(one, /^tr$/)))
      .map((row) => within(row, /^t[dh]$/));
    const isLayout =
      element.attribs.role === 'presentation' ||
      rows.every((row) => row.length < 2) ||
      DomUtils.existsOne(({ name }) => name === 'table', element.children);
    if (isLayout) return this.blocksOf(element.children, depth);
    const grid = rows.map((): (string | undefined)[] => []);
    for (const [y, row] of rows.entries()) {
      let x = 0;
      for (const { attribs, children } of row) {
        while (grid[y]?.[x] !== undefined) x++;
        const [across, down] = [spanOf(attribs.colspan), spanOf(attribs.rowspan)];
        for (const covered of grid.slice(y, y + down))
          for (let at = x; at < x + across; at++) covered[at] = '';
        grid[y]?.splice(x, 1, this.blocksOf(children, depth + 2).join('\n'));
      }
    }
    return [...this.blocksOf(within(element, /^caption$/), depth), table(grid)];
  }
}

function spanOf(attribute: string | undefined): number {
  return Math.min(Math.max(parseInt(attribute ?? '') || 1, 1), MAX_SPAN);
}

function preformatted(element: Element): string {
  return DomUtils.textContent(element)
    .replace(/^\r?\n/, '')
    .trimEnd();
}
