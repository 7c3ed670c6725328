let hasDayFirst: boolean | undefined;

/** Tells whether the user's locale reads 5/3 as the fifth of March. */
export function localeHasDayFirst(): boolean {
  return (hasDayFirst ??=
    new Intl.DateTimeFormat().formatToParts().find(({ type }) => type === 'day' || type === 'month')
      ?.type === 'day');
}
