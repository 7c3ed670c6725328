import { questionAbout, type IntentContext } from '../../../src/skills/declaration-api.ts';

/** "Dinner at seven" needs no question about the half of the day. */
export function withLikelyHalf(when: string, title: string, now: IntentContext['now']): string {
  const isEvening = /\b(dinner|supper|drinks|party|concert|cinema|movie|theat(re|er)|pub)\b/i.test(
    title,
  );
  const isMorning = /\b(breakfast|brunch|stand-?up)\b/i.test(title);
  const question = isEvening === isMorning ? undefined : questionAbout(when, now);
  const isAboutHalf = question?.text.includes('in the morning or');
  return (isAboutHalf ? question?.combine(isEvening ? 'pm' : 'am') : undefined) ?? when;
}
