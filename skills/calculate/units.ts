export interface Unit {
  /** An expression spells the unit this way. */
  id: string;
  kind: string;
  one: string;
  many: string;
  /** It is the unit's exact size in the base unit of its kind, as a decimal or a quotient of two. */
  size: string;
  /** A temperature scale starts this many of its own degrees above absolute zero. */
  zero?: string;
}

/** Each row has the singular, the plural, the size and any other spellings. */
const TABLE: Record<string, string[]> = {
  length: [
    'millimetre|millimetres|0.001|mm|mms',
    'centimetre|centimetres|0.01|cm|cms',
    'metre|metres|1|m|mtr|mtrs',
    'kilometre|kilometres|1000|km|kms|kilo metre|kilo metres',
    'inch|inches|0.0254|inchs',
    'foot|feet|0.3048|ft|feets|foots|fts',
    'yard|yards|0.9144|yd|yds',
    'mile|miles|1609.344|mi',
    'nautical mile|nautical miles|1852',
  ],
  area: [
    'square metre|square metres|1|sq m',
    'square kilometre|square kilometres|1000000|sq km',
    'square foot|square feet|0.09290304|sq ft',
    'square yard|square yards|0.83612736',
    'square mile|square miles|2589988.110336',
    'acre|acres|4046.8564224',
    'hectare|hectares|10000',
  ],
  weight: [
    'milligram|milligrams|0.001|mg|mgs',
    'gram|grams|1|g|gramme|grammes|gm|gms',
    'kilogram|kilograms|1000|kg|kgs|kilo|kilos|kilogramme|kilogrammes|kilo gram|kilo grams',
    'tonne|tonnes|1000000|metric ton|metric tons',
    'ounce|ounces|28.349523125|oz|ozs',
    'pound|pounds|453.59237|lb|lbs',
    'stone|stone|6350.29318|stones',
    'US ton|US tons|907184.74|ton|tons',
    'imperial ton|imperial tons|1016046.9088',
  ],
  volume: [
    'millilitre|millilitres|1|ml|mls|cc',
    'centilitre|centilitres|10|cl',
    'decilitre|decilitres|100|dl',
    'litre|litres|1000|l|ltr|ltrs',
    'US teaspoon|US teaspoons|4.92892159375|teaspoon|teaspoons|tsp|tsps|teaspoonful|teaspoonfuls|tea spoon|tea spoons',
    'US tablespoon|US tablespoons|14.78676478125|tablespoon|tablespoons|tbsp|tbsps|tbs|tablespoonful|tablespoonfuls|table spoon|table spoons',
    'US fluid ounce|US fluid ounces|29.5735295625|fluid ounce|fluid ounces|fl oz|floz',
    'US cup|US cups|236.5882365|cup|cups|cupful|cupfuls',
    'US pint|US pints|473.176473|pint|pints|pt|pts',
    'US quart|US quarts|946.352946|quart|quarts|qt|qts',
    'US gallon|US gallons|3785.411784|gallon|gallons|gal|gals',
    'metric teaspoon|metric teaspoons|5',
    'metric tablespoon|metric tablespoons|15',
    'metric cup|metric cups|250',
    'imperial fluid ounce|imperial fluid ounces|28.4130625',
    'imperial cup|imperial cups|284.130625',
    'imperial pint|imperial pints|568.26125',
    'imperial quart|imperial quarts|1136.5225',
    'imperial gallon|imperial gallons|4546.09',
  ],
  temperature: [
    'degree Celsius|degrees Celsius|1|celsius|centigrade|celcius|c|degc',
    'degree Fahrenheit|degrees Fahrenheit|5/9|fahrenheit|farenheit|f|degf',
    'kelvin|kelvin|1|kelvins',
  ],
  speed: [
    'metre per second|metres per second|1|m/s',
    'kilometre per hour|kilometres per hour|1000/3600|km/h|kph|kmh|kmph|km per hour|kilometres an hour',
    'mile per hour|miles per hour|0.44704|mph|miles an hour',
    'foot per second|feet per second|0.3048|ft/s',
    'knot|knots|1852/3600',
  ],
  time: [
    'millisecond|milliseconds|0.001|ms',
    'second|seconds|1|sec|secs',
    'minute|minutes|60|min|mins',
    'hour|hours|3600|hr|hrs|h',
    'day|days|86400',
    'week|weeks|604800|wk|wks',
  ],
  data: [
    'bit|bits|1/8',
    'kilobit|kilobits|125|kbit',
    'megabit|megabits|125000|mbit',
    'gigabit|gigabits|125000000|gbit',
    'byte|bytes|1',
    'kilobyte|kilobytes|1000|kb',
    'megabyte|megabytes|1000000|mb|mbs|megs',
    'gigabyte|gigabytes|1000000000|gb|gbs|gig|gigs',
    'terabyte|terabytes|1000000000000|tb',
    'kibibyte|kibibytes|1024|kib',
    'mebibyte|mebibytes|1048576|mib',
    'gibibyte|gibibytes|1073741824|gib',
    'tebibyte|tebibytes|1099511627776|tib',
  ],
  // Each currency is a kind of its own, since its rate against another isn't known here.
  dollars: ['dollar|dollars|1|bucks'],
  euros: ['euro|euros|1'],
  rupees: ['rupee|rupees|1'],
  'pounds sterling': ['pound sterling|pounds sterling|1|quid'],
};
const ZEROS: Record<string, string> = { degrees_celsius: '273.15', degrees_fahrenheit: '459.67' };

const ROWS = Object.entries(TABLE).flatMap(([kind, rows]) =>
  rows.map((row) => {
    const [one = '', many = '', size = '', ...others] = row.split('|');
    const id = many.toLowerCase().replaceAll(' ', '_');
    const unit: Unit = { id, kind, one, many, size, zero: ZEROS[id] };
    return { unit, spellings: [id, one, many, ...others] };
  }),
);

/** It finds a unit by any of its spellings, in lower case. */
export const UNITS = new Map(
  ROWS.flatMap(({ unit, spellings }) => spellings.map((word) => [word.toLowerCase(), unit])),
);

export const isMoney = ({ kind }: Unit): boolean =>
  /^(dollars|euros|rupees|pounds sterling)$/.test(kind);
