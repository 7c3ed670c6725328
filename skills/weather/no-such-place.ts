// This stands alone, so that the declaration can use it without loading the tools' code.
export const NO_SUCH_PLACE =
  'The weather service knows no such place. Try the nearest town, with its state or country.';
