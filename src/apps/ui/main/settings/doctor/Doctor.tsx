export function Doctor(): null {
  return null;
}
