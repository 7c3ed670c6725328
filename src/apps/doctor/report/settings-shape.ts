/** The values of these settings are picked from what Jarvis or a service offers, so they say nothing of the user. */
const PUBLIC =
  /^(provider|model|voice|effort|language|permissions|residency_floor|security|(dictation_)?hotkey)$/;

/** Gives which settings are set, with the kind of each value in its place, and the texts that were left out. */
export function shapeOf(settings: unknown): { shape: unknown; texts: string[] } {
  const texts: string[] = [];
  const visit = (value: unknown, name: string): unknown => {
    if (typeof value === 'boolean' || value === null) return value;
    if (Array.isArray(value)) {
      for (const item of value) visit(item, '');
      return `(a list of ${value.length})`;
    }
    if (typeof value === 'object')
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, visit(item, key)]),
      );
    if (typeof value !== 'string') return '(a number)';
    if (PUBLIC.test(name)) return value;
    // The name of a variable is no secret, and a finding may have to give it.
    if (!name.endsWith('_env')) texts.push(value, URL.parse(value)?.hostname ?? '');
    return '(text)';
  };
  return { shape: visit(settings, ''), texts };
}
