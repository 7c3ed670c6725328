import { capitalised } from '../../../../../protocol/capitalised.ts';

const MAX_SUMMARY = 160;

/** Turns `add_event` into "Add event". */
export function toolTitle(name: string): string {
  const words = name.replace(/[_-]+/g, ' ').trim() || name;
  return capitalised(words);
}

/** A description is written for the model, and only its first sentence says what the tool is for. */
export function toolSummary(description: string): string {
  const [first = ''] = description.trim().split(/(?<=[.!?])\s|\n/);
  return first.length > MAX_SUMMARY ? `${first.slice(0, MAX_SUMMARY).toWellFormed()}…` : first;
}
