const THIRD_PERSON = String.raw`is|was|were|has|had|does|did|(?:is|was|has|does|did|could|would|ca|wo)n['’]t|can|could|will|would|should|might|must|and|or|who|never|always|still|also|only|often|sometimes|really|apparently|from|in|on|at|of`;
const PAST = String.raw`(?!(?:proceed|speed|feed|need|embed|shred)\b)\p{Ll}{2,}ed|won|lost|sang|said|told|went|came|got|gave|made|took|wrote|ran|thought|knew|kept|left|forgot|broke|found|sent|spoke|did|met|became|began`;
/** Few orders end in s, and most verbs after a name do. */
const PRESENT = String.raw`(?!(?:focus|status|yes|thanks|news|lights|timers|alarms|reminders|jobs|this|plus|minus|\p{Ll}+ss)\b)\p{Ll}{2,}s`;
const TELLS = new RegExp(
  String.raw`^(?:just )?(?:${THIRD_PERSON}|${PAST}|${PRESENT})(?![\p{L}'’])`,
  'u',
);
/** "Jarvis can you…" asks, and "Jarvis can…" tells. */
const ASKS =
  /^(?:is|was|were|has|does|did|can|could|will|would|should)(?:n['’]t)? (?:you|I|we|it|there|my|this|that|he|she|they)\b|^(?:in|on|at) .*\b(?:remind|wake|set)\b|\?$/u;
/** These verbs are the same in the past, which only the end of the sentence then shows. */
const LOOKS_BACK =
  /^(?:set|put|shut|cut|let)\b.*\b(?:yesterday|last (?:night|week)|ago|earlier today)\W*$/u;
const NAMESAKE = new RegExp(String.raw`^\p{Lu}\p{Ll}+ (?:is|was|has|had|${PAST})(?!\p{L})`, 'u');

/**
 * Tells whether English words that follow the name, with no comma between, are about Jarvis or a namesake. "Jarvis is
 * slow today" and "Jarvis Cocker sang" ask for nothing.
 */
export function talksAbout(rest: string): boolean {
  return !ASKS.test(rest) && [TELLS, NAMESAKE, LOOKS_BACK].some((sign) => sign.test(rest));
}
