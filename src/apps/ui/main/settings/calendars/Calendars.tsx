export function Calendars(): null {
  return null;
}
