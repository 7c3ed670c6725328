import { fold } from '../../src/skills/api.ts';
import { NO_SUCH_PLACE } from './no-such-place.ts';
import type { OpenMeteo, Town } from './open-meteo.ts';
import { REGIONS } from './regions.ts';

/** A town that the service knows by another name must be this many times larger than one with the very name. */
const FAR_LARGER = 100;
const MAX_REGION_WORDS = 2;

const plain = (text: string): string => fold(text).replaceAll('.', '').replaceAll('-', ' ').trim();

/** The service finds only a bare name, so a region or a country picks among its answers. */
export async function findTown(wanted: string, service: OpenMeteo): Promise<Town> {
  const [name = '', ...regions] = wanted
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean);
  const towns = await service.towns(name);
  const inRegion = towns.filter((town) => regions.every((region) => isIn(town, region)));
  // A region that we can't check may only be in another language, and the answer names the one that was taken.
  const town = likeliest(
    name,
    inRegion.length > 0 || regions.some(isKnownRegion) ? inRegion : towns,
  );
  if (town) return town;
  // Speech has no comma in "Portland Maine".
  const words = name.split(' ');
  for (let count = 1; count <= MAX_REGION_WORDS && count < words.length; count++) {
    const [shorter, region] = [words.slice(0, -count).join(' '), words.slice(-count).join(' ')];
    const found = likeliest(
      shorter,
      (await service.towns(shorter)).filter((one) => isIn(one, region)),
    );
    if (found) return found;
  }
  throw new Error(NO_SUCH_PLACE);
}

/**
 * Names the town, for the model and for the user. The service's words are a stranger's, so the name is
 * `trusted` only if each part is a single word, a region that we know, or what was asked for.
 */
export function nameOfTown(
  town: Town,
  wanted: string,
): { full: string; short: string; trusted: boolean } {
  const isSafe = (part: string): boolean =>
    /^\p{L}{1,25}$/u.test(part) || isKnownRegion(part) || plain(wanted).includes(plain(part));
  const region =
    town.admin1 && town.admin1 !== town.name && isSafe(town.admin1) ? town.admin1 : undefined;
  const country = countryOf(town);
  const join = (...parts: (string | undefined)[]): string =>
    [...new Set(parts)].filter(Boolean).join(', ');
  const goesByState = ['US', 'CA', 'AU', 'GB'].includes(town.country_code ?? '');
  return {
    full: join(town.name, region, country),
    short: join(town.name, (goesByState ? region : undefined) ?? country),
    trusted: isSafe(town.name),
  };
}

function countryOf({ country_code: code }: Town): string | undefined {
  return code && new Intl.DisplayNames('en', { type: 'region' }).of(code);
}

function isKnownRegion(region: string): boolean {
  return REGIONS.some(({ short, name }) => [short, name].map(plain).includes(plain(region)));
}

function isIn(town: Town, region: string): boolean {
  const spelledOut = REGIONS.filter(({ short }) => plain(short) === plain(region));
  const names = [region, ...spelledOut.map(({ name }) => name)].map(plain);
  const parts = [town.admin1, town.admin2, town.country, countryOf(town), town.country_code];
  return parts.some((part) => part !== undefined && names.includes(plain(part)));
}

/** The service also lists longer and similar names, and it lists "München" as Munich. */
function likeliest(name: string, towns: Town[]): Town | undefined {
  const largest = (some: Town[]): Town | undefined =>
    some.toSorted((a, b) => b.population - a.population)[0];
  const exact = largest(towns.filter((town) => plain(town.name) === plain(name)));
  const isForeign = /\P{ASCII}/u.test(name);
  const renamed = largest(
    towns.filter((town, at) => (at === 0 || isForeign) && !plain(town.name).includes(plain(name))),
  );
  if (exact && renamed) return renamed.population > FAR_LARGER * exact.population ? renamed : exact;
  return exact ?? renamed ?? towns[0];
}
