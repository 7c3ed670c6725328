import { SaxesParser } from 'saxes';

export interface Element {
  /** It has no prefix, since each program picks its own. */
  name: string;
  attributes: Record<string, string | undefined>;
  children: (Element | string)[];
}

/** Whoever knows the file's name turns this into a message. */
export class BrokenXml extends Error {}

const CHUNK_BYTES = 1 << 16;
/** No real document is nested this deeply, and walking one that is would overflow the stack. */
const MAX_DEPTH = 500;

/** Gives each wanted element once it is whole, and keeps nothing else, so a long document takes little memory. */
export function* elementsIn(
  xml: Buffer,
  isWanted: (name: string, parent: string | undefined) => boolean,
): Generator<Element> {
  const parser = new SaxesParser({ position: false, xmlns: false });
  const outer: string[] = [];
  const open: Element[] = [];
  const whole: Element[] = [];
  const addText = (text: string): void => void open.at(-1)?.children.push(text);
  parser.on('opentag', ({ name: qualified, attributes }) => {
    const name = qualified.slice(qualified.indexOf(':') + 1);
    if (open.length === 0 && !isWanted(name, outer.at(-1))) outer.push(name);
    else {
      const element = { name, attributes, children: [] };
      open.at(-1)?.children.push(element);
      if (open.push(element) > MAX_DEPTH) throw new BrokenXml();
    }
  });
  parser.on('closetag', () => {
    const element = open.pop();
    if (!element) outer.pop();
    else if (open.length === 0) whole.push(element);
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('error', () => {
    throw new BrokenXml();
  });
  for (let at = 0; at < xml.length;) {
    let end = at + CHUNK_BYTES;
    // A chunk must not end inside a character.
    while (((xml[end] ?? 0) & 0xc0) === 0x80) end++;
    parser.write(xml.toString('utf8', at, end));
    yield* whole.splice(0);
    at = end;
  }
  parser.close();
}

export function parseXml(xml: Buffer): Element {
  const [root] = [...elementsIn(xml, () => true)];
  if (!root) throw new BrokenXml();
  return root;
}

/**
 * Finds each element of this name by its bytes alone, for elements that are never nested in one another. That is a
 * hundred times quicker than parsing, so the rows before the wanted ones cost almost nothing.
 */
export function* slicesOf(xml: Buffer, qualifiedName: string): Generator<Buffer> {
  const [opening, closing] = [Buffer.from(`<${qualifiedName}`), Buffer.from(`</${qualifiedName}>`)];
  for (let at = xml.indexOf(opening); at >= 0;) {
    let end = at + opening.length;
    if (/[\s/>]/.test(String.fromCharCode(xml[end] ?? 0))) {
      end = xml.indexOf(0x3e, end) + 1;
      const close =
        end > 0 && xml[end - 2] === 0x2f ? end - closing.length : xml.indexOf(closing, at);
      if (close === -1) throw new BrokenXml();
      end = close + closing.length;
      yield xml.subarray(at, end);
    }
    at = xml.indexOf(opening, end);
  }
}

export function startTagOf(slice: Buffer): string {
  return slice.toString('utf8', 0, slice.indexOf(0x3e) + 1);
}

/** Gives the prefix of the outermost element with its colon, or "" if it has none. */
export function prefixOf(xml: Buffer): string {
  return /<([\w.-]+:)?[\w.-]+[\s/>]/.exec(xml.toString('latin1', 0, 1000))?.[1] ?? '';
}

/** Finds an attribute whatever its prefix, as long as it has one. */
export function attribute(element: Element | undefined, name: string): string | undefined {
  const suffix = `:${name}`;
  for (const key in element?.attributes) if (key.endsWith(suffix)) return element.attributes[key];
  return undefined;
}

export function children(element: Element | undefined, name?: string): Element[] {
  return (element?.children ?? []).filter(
    (one): one is Element => typeof one !== 'string' && (name === undefined || one.name === name),
  );
}

/** Follows a path of names down, taking the first child of each. */
export function child(element: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce(
    (parent, name) =>
      parent?.children.find((one): one is Element => typeof one !== 'string' && one.name === name),
    element,
  );
}

/** It doesn't look inside those that it finds. */
export function descendants(element: Element | undefined, name: string): Element[] {
  return children(element).flatMap((one) => (one.name === name ? one : descendants(one, name)));
}

export function textOf(node: Element | string | undefined): string {
  return typeof node === 'object' ? node.children.map(textOf).join('') : (node ?? '');
}

/** Gives what is inside an element that only groups others. */
export function unwrapped(element: Element, wrappers: RegExp): Element[] {
  return wrappers.test(element.name)
    ? children(element).flatMap((one) => unwrapped(one, wrappers))
    : [element];
}
