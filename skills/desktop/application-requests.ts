import {
  namedApplications,
  type IntentContext,
  type Said,
  type Slots,
} from '../../src/skills/declaration-api.ts';

const OPENS = '(?:open|launch|start|run|load|(?:fire|bring|pull|boot|call) up)';

export const OPENING_WORDS = new RegExp(`\\b(${OPENS}|up|use|running|going|opened)\\b`);

const FORMS = [
  new RegExp(
    `\\b(?:${OPENS}|(?:need|want|like) to use)(?: up)? (.+?)(?: (?:right now|now|again|quickly|real quick))?$`,
  ),
  /^(?:get|bring|fire|pull|start|i (?:need|want)) (.+) (?:up|open|opened|running|going)$/,
  /^(.+) (?:open|launch|start)$/,
];

/** Only words that name exactly one installed application are taken, so "open the door" goes to the model. */
export async function readApplication(
  { words }: Said,
  { applications }: IntentContext,
): Promise<Slots | undefined> {
  const names = FORMS.flatMap((form) => form.exec(words)?.[1] ?? []);
  if (names.length === 0 || /^(is|did|does|when|what|who)\b/.test(words)) return undefined;
  const installed = await applications();
  const name = names.find((one) => namedApplications(one, installed).length === 1);
  return name === undefined ? undefined : { name };
}
