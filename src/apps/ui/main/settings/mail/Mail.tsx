export function Mail(): null {
  return null;
}
