import { anyOf } from '../../../src/skills/declaration-api.ts';

/** These words may name a time zone. The model then takes the request, since a wrong hour is worse than a slow answer. */
export const ZONE_WORDS = anyOf(
  'utc|gmt|zulu|[ecmp][sd]t|[cew]es?t|bst|ist|jst|kst|sgt|hkt|msk|hst|ak[sd]t|a[ecw][sd]t|nz[sd]t|time ?zone',
  '(?<=(?:\\d|[ap]\\.?m\\.?|noon|clock) )(?:[ecmp]t|eastern|central|mountain|pacific)',
  '(?:\\d+|[ap]\\.?m\\.?|noon|clock|at \\w+),? (?:[a-zà-ÿ.]+ ){1,3}time',
  '(?:africa|america|asia|australia|europe|pacific)/\\w+',
);
