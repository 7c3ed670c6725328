import { DomUtils, type parseDocument } from 'htmlparser2';
import { levelBySize } from './markdown.ts';

export type Node = ReturnType<typeof parseDocument>['children'][number];
export type Element = Extract<Node, { attribs: unknown }>;

const HIDDEN = /;(display:none|visibility:hidden|mso-hide:all|opacity:0(\.0+)?)(!important)?;/;
const NO_HEIGHT = /;(max-)?height:0(px)?(!important)?;/;
const RAISED = /;vertical-align:(super|[1-9]|0?\.\d)|;top:-(0?\.[2-9])\d*em/;
const USUAL_POINTS = 12;

/** Knows as much CSS as tells what is hidden, struck out, raised or a heading: rules for a class or an id, and an element's own style. */
export class HtmlStyles {
  readonly #rules = new Map<string, string>();
  /** This is the size of ordinary text, in a book that marks no headings. */
  readonly #ordinary: number | undefined;

  constructor(nodes: Node[], bookCss: string) {
    this.#read(bookCss);
    for (const sheet of DomUtils.getElementsByTagName('style', nodes))
      if (!/print/.test(sheet.attribs.media ?? '')) this.#read(DomUtils.textContent(sheet));
    if (!bookCss || DomUtils.existsOne(({ name }) => /^h[1-6]$/.test(name), nodes)) return;
    const lengths = new Map<number, number>();
    for (const paragraph of DomUtils.getElementsByTagName('p', nodes)) {
      const size = this.#sizeOf(paragraph);
      lengths.set(size, (lengths.get(size) ?? 0) + DomUtils.textContent(paragraph).length);
    }
    this.#ordinary = [...lengths].sort((a, b) => b[1] - a[1])[0]?.[0];
  }

  hides(element: Element): boolean {
    // A page that hides all of itself shows it again by script.
    if (element.name === 'body' || element.name === 'html') return false;
    const all = this.#styleOf(element);
    // An element's own style, and after it the latest rule, decides how it is displayed.
    const style =
      /;display:(\w+)/.exec(all)?.[1] === 'none' ? all : all.replaceAll('display:none', '');
    return (
      'hidden' in element.attribs ||
      HIDDEN.test(style) ||
      (NO_HEIGHT.test(style) && style.includes('overflow:hidden'))
    );
  }

  strikes(element: Element): boolean {
    const decoration = /;text-decoration(?:-line)?:([^;]*)/.exec(this.#styleOf(element))?.[1];
    return decoration?.includes('line-through') ?? /^(del|s|strike)$/.test(element.name);
  }

  raises(element: Element): boolean {
    return element.name === 'sup' || RAISED.test(this.#styleOf(element));
  }

  /** LibreOffice writes a book's headings as paragraphs in large letters. */
  headingLevel(element: Element): number {
    if (/^h[1-6]$/.test(element.name)) return Number(element.name[1]);
    const ordinary = this.#ordinary;
    if (!ordinary || element.name !== 'p') return 0;
    return levelBySize(DomUtils.textContent(element), this.#sizeOf(element) / ordinary);
  }

  #sizeOf(paragraph: Element): number {
    const last = paragraph.children.findLast(DomUtils.isTag);
    const isAllInSpans = paragraph.children.every(DomUtils.isTag);
    const styles = (last && isAllInSpans ? this.#styleOf(last) : '') + this.#styleOf(paragraph);
    return Number(/;font-size:([\d.]+)pt/.exec(styles)?.[1] ?? USUAL_POINTS);
  }

  #styleOf({ name, attribs }: Element): string {
    const classes = attribs.class?.split(/\s+/).map((one) => `.${one}`) ?? [];
    const selectors = [...classes, ...(attribs.id ? [`#${attribs.id}`] : [])].flatMap((one) => [
      one,
      name + one,
    ]);
    return plain(attribs.style) + selectors.map((one) => this.#rules.get(one) ?? '').join('');
  }

  /** Rules inside `@media` are passed over, since they hold only on some screens. */
  #read(css: string): void {
    const parts = css.replace(/\/\*.*?(\*\/|$)|<!--|-->/gs, '').split(/([{}])/);
    let depth = 0;
    for (const [at, part] of parts.entries()) {
      if (part === '}') depth--;
      if (part !== '{' || depth++ > 0) continue;
      for (const selector of parts[at - 1]?.split(',').map((one) => one.trim()) ?? [])
        this.#rules.set(selector, plain(parts[at + 1]) + (this.#rules.get(selector) ?? ''));
    }
  }
}

function plain(style = ''): string {
  return `;${style.toLowerCase().replace(/\s+/g, '')};`;
}
