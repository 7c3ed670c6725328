const list = (words: string): string[] => words.split(', ');

const PEOPLE = list(
  'Anna, Ben, Clara, Dev, Elif, Farid, Greta, Hugo, Imani, Jonas, Keiko, Liam, Marta, Nils, Olga, Pablo, Quinn, Rosa, Stefan, Tara, Umar, Vera, Wim, Yara, Zoltan',
);
const TOWNS = list(
  'Bath, Ghent, Lyon, Porto, Derby, Turin, Malmö, Cork, Graz, Hull, Split, Basel, Leiden, Perth, Ripon, Tartu',
);
const FIRMS = list('Arup, Ikea, the council, Philips, a bakery, the BBC, Unilever, a law firm');
const THINGS = list(
  'kettle, ladder, tent, printer, drill, sewing machine, projector, wheelbarrow, camera, radio, blender, suitcase, lawnmower, heater, chess set, telescope, toaster, bike pump, air bed, record player',
);
const PLACES = list('attic, shed, cellar, hall cupboard, garage, spare room');
const MONTHS = list('January, March, April, July, August, October, November, December');
const PASTIMES = list(
  'pottery, birdwatching, jazz, climbing, crosswords, sailing, knitting, opera, baking bread, table tennis, poetry, gardening',
);
const DISHES = list('ramen, dal, goulash, risotto, falafel, pierogi, tacos, bibimbap, moussaka');

/** Everyday facts of sixteen kinds, many on the same subjects as the cases but about other people. */
export function fillerFacts(count: number): string[] {
  let seed = 7;
  const next = (below: number): number => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const any = (options: string[]): string => options[next(options.length)] ?? '';
  const kinds = [
    () => `${any(PEOPLE)} lives in ${any(TOWNS)}.`,
    () => `${any(PEOPLE)} works at ${any(FIRMS)}.`,
    () => `${any(PEOPLE)}'s birthday is on ${1 + next(28)} ${any(MONTHS)}.`,
    () => `${any(PEOPLE)} likes ${any(PASTIMES)}.`,
    () => `${any(PEOPLE)} has started ${any(PASTIMES)}.`,
    () => `${any(PEOPLE)} drives a ${any(list('Volvo, Ford, Tesla, Renault'))}.`,
    () => `${any(PEOPLE)} is allergic to ${any(list('cats, pollen, wasps, dust'))}.`,
    () => `${any(PEOPLE)}'s phone number is 0${7_000_000 + next(999_999)}.`,
    () => `The ${any(THINGS)} is in the ${any(PLACES)}.`,
    () => `Lent the ${any(THINGS)} to ${any(PEOPLE)} in ${any(MONTHS)}.`,
    () => `Bought a new ${any(THINGS)} for ${20 + next(300)} pounds.`,
    () => `Visited ${any(TOWNS)} in ${2005 + next(20)}.`,
    () => `Had very good ${any(DISHES)} in ${any(TOWNS)}.`,
    () => `Wants to try ${any(PASTIMES)} with ${any(PEOPLE)}.`,
    () => `The warranty on the ${any(THINGS)} ends in ${any(MONTHS)}.`,
    () => `Promised ${any(PEOPLE)} the recipe for ${any(DISHES)}.`,
  ];
  const facts = new Set<string>();
  while (facts.size < count) facts.add(kinds[next(kinds.length)]?.() ?? '');
  return [...facts];
}
