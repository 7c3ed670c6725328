// Reads and writes the lines of iCalendar. Each line keeps its source, so an edit leaves the rest of a file byte for byte.

export interface Property {
  /** The name is in upper case. It is empty for a line that is no property. */
  name: string;
  /** This is the text between the name and the colon, such as ";TZID=Europe/Berlin". */
  parameters: string;
  value: string;
  /** This is the line as it was read, with its folds and its line ending. A new line has none. */
  source?: string;
}

export interface Component {
  name: string;
  children: (Component | Property)[];
  /** These are its first and last lines. One that was cut off has no `end`. */
  begin?: Property;
  end?: Property;
}

const LINE = /[^\r\n]*(?:[\r\n]{1,4}[ \t][^\r\n]*)*(?:\r{0,2}\n|\r|$)/g;
const PROPERTY = /^([\w.-]+)[ \t]*(;(?:"[^"]*"|[^:"])*)?:(.*)$/s;
/** A stray quote in a parameter would otherwise hide the colon. */
const LOOSE_PROPERTY = /^([\w.-]+)(;[^:]*):(.*)$/s;
const PARAMETER = /;\s*([\w-]+)=((?:"[^"]*"|[^;])*)/g;
/** These never lie inside one another, so the start of one ends another that was left open. */
const OUTER = ['VEVENT', 'VTODO', 'VJOURNAL', 'VFREEBUSY', 'VTIMEZONE'];
const MAX_DEPTH = 16;
const MAX_LINE_BYTES = 75;

export const isComponent = (child: Component | Property): child is Component => 'children' in child;

/** Gives a nameless component that holds the whole text. It accepts anything. */
export function parse(text: string): Component {
  const root: Component = { name: '', children: [] };
  const open = [root];
  for (const [source] of text.matchAll(LINE)) {
    if (source === '') continue;
    const line = propertyOf(source);
    const name =
      line.name === 'BEGIN' || line.name === 'END' ? line.value.trim().toUpperCase() : '';
    const ended =
      name && line.name === 'END' ? open.findLast((one) => one.name === name) : undefined;
    if (ended) {
      ended.end = line;
      open.length = open.lastIndexOf(ended);
    } else if (name && line.name === 'BEGIN' && open.length < MAX_DEPTH) {
      if (name === 'VCALENDAR') open.length = 1;
      if (OUTER.includes(name)) open.length = open[1]?.name === 'VCALENDAR' ? 2 : 1;
      const component = { name, children: [], begin: line };
      open.at(-1)?.children.push(component);
      open.push(component);
    } else open.at(-1)?.children.push(line);
  }
  return root;
}

function propertyOf(source: string): Property {
  const line = source.replace(/[\r\n]+[ \t]?/g, '').trimStart();
  const [, name = '', parameters = '', value = line] =
    PROPERTY.exec(line) ?? LOOSE_PROPERTY.exec(line) ?? [];
  return { name: name.toUpperCase(), parameters, value, source };
}

export function serialise(root: Component, newline = '\r\n'): string {
  const lines: string[] = [];
  const add = (child: Component | Property | undefined): void => {
    if (!child) return;
    if (isComponent(child)) {
      for (const part of [child.begin, ...child.children, child.end]) add(part);
      return;
    }
    if (lines.length > 0 && !/[\r\n]$/.test(lines.at(-1) ?? '')) lines.push(newline);
    lines.push(child.source ?? fold(`${child.name}${child.parameters}:${child.value}`, newline));
  };
  add(root);
  return lines.join('');
}

function fold(line: string, newline: string): string {
  let [folded, bytes] = ['', 0];
  for (const character of line) {
    const size = Buffer.byteLength(character);
    if (bytes + size > MAX_LINE_BYTES) [folded, bytes] = [`${folded}${newline} `, 1];
    folded += character;
    bytes += size;
  }
  return folded + newline;
}

export const newlineOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\r\n';

export const property = (name: string, value: string, parameters = ''): Property => ({
  name,
  parameters,
  value,
});

export const component = (name: string, children: Component['children']): Component => ({
  name,
  children,
  begin: property('BEGIN', name),
  end: property('END', name),
});

export const calendarOf = (children: Component[]): Component =>
  component('VCALENDAR', [
    property('VERSION', '2.0'),
    property('PRODID', '-//Jarvis//Calendar//EN'),
    ...children,
  ]);

/** Finds the components with this name, however many calendars the text holds. */
export const componentsIn = (parent: Component, name: string): Component[] =>
  parent.children
    .filter(isComponent)
    .flatMap((child) => (child.name === name ? [child] : componentsIn(child, name)));

export const all = ({ children }: Component, name: string): Property[] =>
  children.filter((child): child is Property => child.name === name && !isComponent(child));

export const first = ({ children }: Component, name: string): Property | undefined =>
  children.find((child): child is Property => child.name === name && !isComponent(child));

/** Gives a value that is one word or number, such as a status. */
export const wordOf = (parent: Component, name: string): string =>
  first(parent, name)?.value.trim().toUpperCase() ?? '';

export const uidOf = (event: Component): string => first(event, 'UID')?.value.trim() ?? '';

export function parameterOf({ parameters }: Property, name: string): string | undefined {
  for (const [, found = '', value = ''] of parameters.matchAll(PARAMETER))
    if (found.toUpperCase() === name) return value.replaceAll('"', '').trim();
  return undefined;
}

export const withoutParameters = (parameters: string, ...names: string[]): string =>
  parameters.replace(PARAMETER, (whole, name: string) =>
    names.includes(name.toUpperCase()) ? '' : whole,
  );

export const unescape = (value: string): string =>
  value.replace(/\\([\\;,:"n])/gi, (_, character: string) =>
    /n/i.test(character) ? '\n' : character,
  );

/** No line break or control character survives, so the text can't start a line of its own. */
export const escape = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[\\;,]/g, '\\$&')
    .replace(/\r\n|[\n\v\f\r\x85\u2028\u2029]/g, '\\n')
    .replace(/\p{Cc}/gu, ' ');

/** Gives a property's text on one line, cut to a length that can be shown. */
export const textOf = (parent: Component, name: string, most = 200): string =>
  unescape(first(parent, name)?.value.slice(0, 4 * most) ?? '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, most)
    .toWellFormed();

export const zoneIdOf = (definition: Component): string => textOf(definition, 'TZID');

export function zoneIdIn(line: Property): string | undefined {
  const id = parameterOf(line, 'TZID');
  return id ? unescape(id).replace(/\s+/g, ' ') : undefined;
}

export function remove(parent: Component, ...names: string[]): void {
  parent.children = parent.children.filter(({ name }) => !names.includes(name));
}

/** Properties must come before the components inside, such as alarms. */
export function add(parent: Component, line: Property): void {
  const inner = parent.children.findIndex(isComponent);
  parent.children.splice(inner < 0 ? parent.children.length : inner, 0, line);
}

/** The new line takes the old one's place, and keeps its parameters unless it is given others. */
export function set(parent: Component, name: string, value: string, parameters?: string): void {
  const old = first(parent, name);
  if (old) rewrite(old, value, parameters);
  else add(parent, property(name, value, parameters));
}

export function rewrite(line: Property, value: string, parameters = line.parameters): void {
  if (value !== line.value || parameters !== line.parameters)
    Object.assign(line, { value, parameters, source: undefined });
}

/** Takes components out, wherever they lie. The new ones go in the place of the first, or else at the end of the calendar. */
export function replace(root: Component, old: Component[], added: Component[]): void {
  const calendars = componentsIn(root, 'VCALENDAR');
  const parents = [root, ...calendars];
  const isOld = (child: Component | Property): boolean => isComponent(child) && old.includes(child);
  const home = parents.find(({ children }) => children.some(isOld)) ?? calendars.at(-1) ?? root;
  const at = home.children.findIndex(isOld);
  for (const parent of parents) parent.children = parent.children.filter((one) => !isOld(one));
  home.children.splice(at < 0 ? home.children.length : at, 0, ...added);
}
