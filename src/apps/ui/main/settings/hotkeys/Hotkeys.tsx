export function Hotkeys(): null {
  return null;
}
