export function Servers(): null {
  return null;
}
