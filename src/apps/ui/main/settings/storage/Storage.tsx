export function Storage(): null {
  return null;
}
