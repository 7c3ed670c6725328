import { ListCounter, type ListLevel } from './numbering.ts';
import { attribute, child, children, type Element } from './xml.ts';

const FORMATS: Record<string, string | undefined> = {
  lowerLetter: 'a',
  upperLetter: 'A',
  lowerRoman: 'i',
  upperRoman: 'I',
  bullet: '',
  none: '',
};
const MAX_STYLE_CHAIN = 20;
/** Word has nine levels of lists and of headings, and the tenth means ordinary text. */
const LEVELS = 9;

export const valueOf = (element: Element | undefined, ...path: string[]): string | undefined =>
  attribute(child(element, ...path), 'val');

export const isOn = (setting: Element | undefined): boolean =>
  setting !== undefined && !/^(0|false|off)$/.test(attribute(setting, 'val') ?? '');

const byId = (parent: Element | undefined, name: string, id: string): Map<unknown, Element> =>
  new Map(children(parent, name).map((one) => [attribute(one, id), one]));

/** Knows which paragraphs of a Word document are headings or list items, and counts the items. */
export class WordStyles {
  readonly #styles: Map<unknown, Element>;
  readonly #lists: Map<unknown, Element>;
  readonly #definitions: Map<unknown, Element>;
  readonly #counters = new Map<unknown, ListCounter>();
  readonly #begun = new Set<string>();

  constructor(styles: Element | undefined, numbering: Element | undefined) {
    this.#styles = byId(styles, 'style', 'styleId');
    this.#lists = byId(numbering, 'num', 'numId');
    this.#definitions = byId(numbering, 'abstractNum', 'abstractNumId');
  }

  /** A style's id is in the user's language, while its name is always English. */
  headingLevel(properties: Element | undefined): number | undefined {
    const outline = Number(this.#inherited(properties, 'outlineLvl'));
    if (outline < LEVELS) return outline + 1;
    const id = valueOf(properties, 'pStyle');
    const name = valueOf(this.#styles.get(id), 'name') ?? id ?? '';
    const [matched, level = 1] = /^(?:title|heading ?([1-9]))$/i.exec(name) ?? [];
    return matched ? Number(level) : undefined;
  }

  /** A run's own setting comes first, then its style's, and then that of its paragraph's style. */
  strikes(run: Element, paragraphStyle: string | undefined): boolean {
    const holders = [
      run,
      ...this.#chain(valueOf(run, 'rPr', 'rStyle')),
      ...this.#chain(paragraphStyle),
    ];
    return ['strike', 'dstrike'].some((name) =>
      isOn(holders.map((one) => child(one, 'rPr', name)).find(Boolean)),
    );
  }

  startsPage(properties: Element | undefined): boolean {
    const styles = this.#chain(valueOf(properties, 'pStyle')).map((one) => child(one, 'pPr'));
    return isOn([properties, ...styles].map((one) => child(one, 'pageBreakBefore')).find(Boolean));
  }

  /** Counts the paragraph if it is in a list. */
  nextItem(properties: Element | undefined): { depth: number; label: string } | undefined {
    const id = this.#inherited(properties, 'numPr', 'numId');
    if (id === undefined || id === '0') return undefined;
    const depth = Math.min(
      Math.max(parseInt(this.#inherited(properties, 'numPr', 'ilvl') ?? '') || 0, 0),
      LEVELS,
    );
    const list = this.#lists.get(id);
    const definition = valueOf(list, 'abstractNumId');
    const defined = byId(this.#definitions.get(definition), 'lvl', 'ilvl');
    const overrides = byId(list, 'lvlOverride', 'ilvl');
    const levels = Array.from({ length: depth + 1 }, (_, at) =>
      levelOf(child(overrides.get(`${at}`), 'lvl') ?? defined.get(`${at}`)),
    );
    // Lists that share a definition share their count, unless one says where it starts.
    const counter = this.#counters.get(definition) ?? new ListCounter();
    this.#counters.set(definition, counter);
    const isFirst = !this.#begun.has(`${id}/${depth}`);
    this.#begun.add(`${id}/${depth}`);
    const restart = isFirst ? valueOf(overrides.get(`${depth}`), 'startOverride') : undefined;
    return { depth, label: counter.next(levels, depth, restart ? Number(restart) : undefined) };
  }

  #inherited(properties: Element | undefined, ...path: string[]): string | undefined {
    return this.#chain(valueOf(properties, 'pStyle')).reduce(
      (value, style) => value ?? valueOf(style, 'pPr', ...path),
      valueOf(properties, ...path),
    );
  }

  /** Gives a style and those that it is based on. */
  #chain(id: string | undefined): Element[] {
    const chain: Element[] = [];
    let style = this.#styles.get(id);
    while (style && chain.push(style) < MAX_STYLE_CHAIN)
      style = this.#styles.get(valueOf(style, 'basedOn'));
    return chain;
  }
}

function levelOf(level: Element | undefined): ListLevel | undefined {
  return (
    level && {
      format: FORMATS[valueOf(level, 'numFmt') ?? ''] ?? '1',
      pattern: valueOf(level, 'lvlText') ?? '',
      start: Number(valueOf(level, 'start') ?? 1),
    }
  );
}
