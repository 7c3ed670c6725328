export function Voice(): null {
  return null;
}
