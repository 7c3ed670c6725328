/** Lists the stored passwords that the accounts anywhere in the settings name. Two accounts may share one. */
export function passwordsInUse(settings: unknown): string[] {
  if (typeof settings !== 'object' || settings === null) return [];
  const { password_env: name, url, host } = settings as Record<string, unknown>;
  const own = typeof name === 'string' && (url ?? host) !== undefined ? [name] : [];
  return [...own, ...Object.values(settings).flatMap(passwordsInUse)];
}
