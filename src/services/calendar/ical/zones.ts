// Finds the zone that a TZID means.
import { findIana, type WindowsZoneName } from 'windows-iana';
import {
  all,
  componentsIn,
  first,
  parameterOf,
  textOf,
  unescape,
  zoneIdIn,
  zoneIdOf,
} from './document.ts';
import type { Component, Property } from './document.ts';
import { expand, parseRule } from './rules.ts';
import { DAY, namedZone, parseOffset, parseTime, Unreadable, UTC, zoneWith } from './wall-time.ts';
import type { Written, Zone } from './wall-time.ts';

const YEAR = 366 * DAY;

/** This is a written time with the zone that it is in. A date is in the user's zone. */
export interface Time extends Written {
  zone: Zone;
  /** The zone has this name, which means nothing here, so the user's own was taken. */
  unknownZone?: string;
}

interface Transition {
  at: number;
  from: number;
  to: number;
}

/** The items of a folder or a server each repeat the same few definitions. */
const defined = new Map<string, Zone | undefined>();

/** Reads the times of one calendar. */
export class Zones {
  readonly user: Zone;
  readonly #floating: Zone;
  readonly #definitions: Map<string, Component>;
  readonly #found = new Map<string, Zone | undefined>();

  constructor(root: Component, userZone: string) {
    this.user = namedZone(userZone) ?? UTC;
    this.#definitions = new Map(
      componentsIn(root, 'VTIMEZONE').map((one) => [zoneIdOf(one).toLowerCase(), one]),
    );
    // Google and Apple name a zone for the whole calendar in this way.
    const [calendar] = componentsIn(root, 'VCALENDAR');
    const id = calendar && textOf(calendar, 'X-WR-TIMEZONE');
    this.#floating = (id ? this.#zoneOf(id) : undefined) ?? this.user;
  }

  /** `text` is one of the line's values. A time that names no zone is in the `usual` one. */
  read(line: Property, text = line.value, usual = this.#floating): Time {
    // Outlook leaves the quotes off a name with a colon, so the value starts with the rest of the name.
    const [, restOfId = '', value = text] = /^(.{1,200}):(\d{8}T\d{6})\s*$/.exec(text) ?? [];
    const written = parseTime(value);
    const isDate = parameterOf(line, 'VALUE')?.toUpperCase() === 'DATE' && written.wall % DAY === 0;
    if (written.form === 'date' || isDate) return { ...written, form: 'date', zone: this.user };
    if (written.form === 'utc') return { ...written, zone: UTC };
    const id = [zoneIdIn(line), unescape(restOfId)].filter(Boolean).join(':');
    const zone = id ? this.#zoneOf(id) : usual;
    return zone ? { ...written, zone } : { ...written, zone: this.user, unknownZone: id };
  }

  #zoneOf(id: string): Zone | undefined {
    if (!this.#found.has(id)) {
      const definition = this.#definitions.get(id.toLowerCase());
      // A file's copy of a well-known zone often covers only a few years, or predates a change in the law.
      const known = /^\w+\//.test(id) ? namedZone(id) : undefined;
      this.#found.set(id, known ?? (definition && definedZone(definition)) ?? guessedZone(id));
    }
    return this.#found.get(id);
  }
}

/** Knows Windows names, and database names behind a prefix such as "/mozilla.org/20050126_1/". */
function guessedZone(id: string): Zone | undefined {
  const [windows] = findIana(id.replace(/ \d+$/, '') as WindowsZoneName, '001');
  const parts = id.replaceAll(' ', '_').split('/');
  // The platform takes some abbreviations for unlikely places, such as BST for Bangladesh.
  const endings = /^(?!UTC|GMT|[CEW]ET|PRC|RO[CK])[A-Z]{3}$/.test(id)
    ? []
    : [3, 2, 1].map((count) => parts.slice(-count).join('/'));
  const zone = [windows ?? [], endings].flat().map(namedZone).find(Boolean);
  const offset = parseOffset(/^(?:UTC|GMT) ?([+-][\d:]+)$/i.exec(id)?.[1] ?? '');
  return zone ?? (offset === undefined ? undefined : zoneWith(() => offset));
}

function definedZone(definition: Component): Zone | undefined {
  const observances = ['STANDARD', 'DAYLIGHT'].flatMap((name) => componentsIn(definition, name));
  const key = observances
    .flatMap(({ children }) => children.map((child) => ('source' in child ? child.source : '')))
    .join('');
  if (!defined.has(key)) defined.set(key, zoneFrom(observances));
  return defined.get(key);
}

function zoneFrom(observances: Component[]): Zone | undefined {
  const byYear = new Map<number, Transition[]>();
  const upTo = (instant: number): Transition[] => {
    const year = Math.ceil(instant / YEAR);
    const found =
      byYear.get(year) ??
      observances.flatMap((one) => transitionsOf(one, year * YEAR)).sort((a, b) => a.at - b.at);
    byYear.set(year, found);
    return found;
  };
  try {
    if (upTo(Date.now()).length === 0) return undefined;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
  return zoneWith((instant) => {
    const transitions = upTo(instant);
    return transitions.findLast(({ at }) => at <= instant)?.to ?? transitions[0]?.from ?? 0;
  });
}

/** Of a rule's transitions, it gives only those of the last years before `end`, since Outlook's start in 1601. */
function transitionsOf(observance: Component, end: number): Transition[] {
  const to = parseOffset(first(observance, 'TZOFFSETTO')?.value ?? '');
  const from = parseOffset(first(observance, 'TZOFFSETFROM')?.value ?? '') ?? to;
  if (to === undefined || from === undefined) throw new Unreadable('its zone has no offset');
  const instantOf = ({ wall, form }: Written): number => (form === 'utc' ? wall : wall - from);
  const start = parseTime(first(observance, 'DTSTART')?.value ?? '16010101');
  const listed = all(observance, 'RDATE').flatMap(({ value }) => value.split(',').map(parseTime));
  const ruled = all(observance, 'RRULE').flatMap(({ value }) => {
    const rule = parseRule(value);
    // The extra day allows for programs that write a local time as if it were UTC.
    const last = Math.min(end, rule.until?.wall ?? Infinity) + DAY;
    return expand(rule, start.wall, rule.count ? start.wall : last - 3 * YEAR, last);
  });
  const instants = [...[start, ...listed].map(instantOf), ...ruled.map((wall) => wall - from)];
  return instants.map((at) => ({ at, from, to }));
}
