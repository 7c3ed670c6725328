// Finds the time zone of a place, offline. The list of cities is large, so this file is only ever imported lazily.
import { cityMapping } from 'city-timezones';

type City = (typeof cityMapping)[number];

export interface Zone {
  /** The reply calls the place this. */
  name: string;
  zone: string;
}

/** A zone with a smaller share of the people, such as the Canary Islands' of Spain, isn't worth a question. */
const NOTABLE_SHARE = 0.05;

const NAMED_ZONES: [names: RegExp, name: string, zone: string][] = [
  [/^(eastern|east coast|e[sd]?t)$/, 'the Eastern time zone', 'America/New_York'],
  [/^(central|c[sd]?t)$/, 'the Central time zone', 'America/Chicago'],
  [/^(mountain|m[sd]?t)$/, 'the Mountain time zone', 'America/Denver'],
  [/^(pacific|west coast|p[sd]?t)$/, 'the Pacific time zone', 'America/Los_Angeles'],
  [/^(u ?t ?c|g ?m ?t|greenwich( mean)?|zulu|(coordinated )?universal)$/, 'UTC', 'UTC'],
  [/^(central european?|ces?t)$/, 'Central Europe', 'Europe/Berlin'],
  [/^(eastern european?|ees?t)$/, 'Eastern Europe', 'Europe/Athens'],
  [/^(british( summer)?|bst|uk|(great )?britain)$/, 'the UK', 'Europe/London'],
  [/^(indian|ist)$/, 'India', 'Asia/Kolkata'],
  [/^(atlantic|adt)$/, 'the Atlantic time zone', 'America/Halifax'],
  [/^(alaskan|ak[sd]t)$/, 'Alaska', 'America/Anchorage'],
  [/^(hawaiian|hst)$/, 'Hawaii', 'Pacific/Honolulu'],
  [/^(western european?)$/, 'Western Europe', 'Europe/Lisbon'],
  [/^(australian eastern|ae[sd]t)$/, 'Sydney', 'Australia/Sydney'],
  [/^(japanese|jst)$/, 'Japan', 'Asia/Tokyo'],
  [/^(korean|kst)$/, 'South Korea', 'Asia/Seoul'],
  [/^chinese$/, 'China', 'Asia/Shanghai'],
  [/^gulf$/, 'Dubai', 'Asia/Dubai'],
  [/^washington state$/, 'Washington State', 'America/Los_Angeles'],
  [/^england$/, 'England', 'Europe/London'],
  [/^scotland$/, 'Scotland', 'Europe/London'],
  [/^wales$/, 'Wales', 'Europe/London'],
  [/^northern ireland$/, 'Northern Ireland', 'Europe/London'],
  [/^(washington )?d ?c$|^washington$/, 'Washington, D.C.', 'America/New_York'],
];
const OTHER_NAMES = new Map(
  Object.entries({
    us: 'united states',
    usa: 'united states',
    america: 'united states',
    states: 'united states',
    uk: 'united kingdom',
    england: 'united kingdom',
    scotland: 'united kingdom',
    wales: 'united kingdom',
    uae: 'united arab emirates',
    holland: 'netherlands',
    korea: 'south korea',
    nyc: 'new york',
    'new york city': 'new york',
    la: 'los angeles',
    vegas: 'las vegas',
    rio: 'rio de janeiro',
    bombay: 'mumbai',
    bangalore: 'bengaluru',
    bengaluru: 'bangalore',
    saigon: 'ho chi minh city',
  }),
);

const COUNTRY_NAMES = new Intl.DisplayNames('en', { type: 'region' });

const keyOf = (name: string): string =>
  name
    .normalize('NFD')
    .toLowerCase()
    .replace(/[\p{M}.']/gu, '')
    .replace(/[\s,_-]+/g, ' ')
    .replace(/\bsaint\b/, 'st')
    .replace(/^the |(?: standard| daylight)?(?: time)?(?: zone)?$/g, '');

// A few rows of the list have no zone, province or country code, whatever its types say.
const CITIES = cityMapping.filter(({ timezone }) => timezone).toSorted((a, b) => b.pop - a.pop);
const countryOf = ({ iso2, country }: City): string =>
  (/^[A-Z]{2}$/.test(iso2) ? COUNTRY_NAMES.of(iso2) : undefined) ?? country;

function indexBy(namesOf: (city: City) => (string | undefined)[]): (key: string) => City[] {
  const index = new Map<string, City[]>();
  const keys = new Map<string, string>();
  for (const city of CITIES)
    for (const name of new Set(namesOf(city))) {
      if (!name) continue;
      const key = keys.get(name) ?? keyOf(name);
      keys.set(name, key);
      const list = index.get(key) ?? [];
      if (list.at(-1) !== city) list.push(city);
      index.set(key, list);
    }
  return (key) => index.get(OTHER_NAMES.get(key) ?? key) ?? index.get(key) ?? [];
}

const citiesNamed = indexBy(({ city, city_ascii }) => [city, city_ascii]);
const citiesOfCountry = indexBy((city) => [city.country, countryOf(city)]);
const citiesOfProvince = indexBy(({ province }) => [province]);
const peopleIn = (cities: City[]): number => cities.reduce((sum, { pop }) => sum + pop, 0);

/** Gives one zone for a place with one time, the largest city of each for a place with several, and none for an unknown place. */
export function zonesOf(place: string, ms: number): Zone[] {
  const key = keyOf(place);
  const named = NAMED_ZONES.find(([names]) =>
    names.test(key.replace(/^(us|american|standard) | (usa?|america|united states|canada)$/g, '')),
  );
  if (named) return [{ name: named[1], zone: named[2] }];

  const country = citiesOfCountry(key);
  if (country[0]) return zonesIn(country, countryOf(country[0]), ms);
  const [[city, namesake], province] = [citiesNamed(key), citiesOfProvince(key)];
  const isProvince =
    province[0] && (!city || (!province.includes(city) && peopleIn(province) > city.pop));
  if (province[0] && isProvince) {
    const { country: its, province: name } = province[0];
    return zonesIn(
      province.filter((one) => one.country === its),
      name,
      ms,
    );
  }
  if (city) {
    const isDoubtful =
      namesake && namesake.timezone !== city.timezone && namesake.pop * 20 > city.pop;
    return [{ name: isDoubtful ? fullNameOf(city) : city.city, zone: city.timezone }];
  }
  return cityInRegion(key, ms) ?? zoneNamed(key);
}

const fullNameOf = (city: City): string =>
  `${city.city}, ${city.iso2 === 'US' ? city.province : countryOf(city)}`;

/** Reads "Paris Texas" and "Perth, Australia". */
function cityInRegion(key: string, ms: number): Zone[] | undefined {
  const words = key.split(' ');
  for (let split = words.length - 1; split > 0; split--) {
    const [name, region] = [words.slice(0, split).join(' '), words.slice(split).join(' ')];
    const within = new Set([...citiesOfCountry(region), ...citiesOfProvince(region)]);
    const isThere = (city: City): boolean =>
      within.has(city) || city.state_ansi === region.toUpperCase();
    const city = citiesNamed(name).find(isThere);
    if (city) return [{ name: fullNameOf(city), zone: city.timezone }];
    const province = citiesOfProvince(name).filter(isThere);
    if (province[0]) return zonesIn(province, province[0].province, ms);
  }
  return undefined;
}

function zoneNamed(key: string): Zone[] {
  return Intl.supportedValuesOf('timeZone')
    .map((zone) => ({ name: zone.replace(/.*\//, '').replaceAll('_', ' '), zone }))
    .filter(({ name, zone }) => keyOf(name) === key || keyOf(zone) === key)
    .slice(0, 1);
}

function zonesIn(cities: City[], name: string, ms: number): Zone[] {
  const byZone = Map.groupBy(cities, ({ timezone }) => timezone);
  const byTime = Map.groupBy(byZone, ([timeZone]) =>
    new Date(ms).toLocaleString('en', { timeZone }),
  );
  const groups = [...byTime.values()].map((zones) => zones.flatMap(([, members]) => members));
  const largest = groups
    .filter((group) => peopleIn(group) >= NOTABLE_SHARE * peopleIn(cities))
    .flatMap((group) => group.slice(0, 1));
  const whole = `${groups.length > 1 ? 'most of ' : ''}${/^United |lands$|pines$/.test(name) ? 'the ' : ''}${name}`;
  return largest.map(({ city, timezone }) => ({
    name: largest.length > 1 ? city : whole,
    zone: timezone,
  }));
}
