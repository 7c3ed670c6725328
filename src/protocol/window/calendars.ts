import { z } from 'zod';
import { FieldText, type FormAnswer, type TestLine } from './forms.ts';
import { ById, Nothing } from './inputs.ts';

/** With an id, it changes that source. An empty password, or an empty address of a subscription, then stays as it is. */
export const CalendarForm = z.object({
  id: FieldText.optional(),
  kind: z.enum(['account', 'subscription', 'file']),
  address: FieldText,
  user: FieldText,
  password: FieldText,
});
export type CalendarForm = z.infer<typeof CalendarForm>;

/** A source is an account, a subscription, or a file or folder that the user added. */
export interface CalendarSource {
  id: string;
  title: string;
  form: CalendarForm;
  hasPassword: boolean;
}

export interface CalendarsView {
  sources: CalendarSource[];
  /** These are the names of the calendars that GNOME and Evolution have. */
  fromDesktop: string[];
}

export interface SourceContents {
  id: string;
  calendars: { name: string; isWritable: boolean }[];
  problem?: string;
}

export const calendarMethods = {
  calendarSources: { input: Nothing, output: z.custom<CalendarsView>() },
  /** Asks each server which calendars it has. `ownName` is the calendar that Jarvis keeps itself. */
  calendarContents: {
    input: Nothing,
    output: z.custom<{ contents: SourceContents[]; ownName: string }>(),
  },
  testCalendar: { input: CalendarForm, output: z.custom<FormAnswer<TestLine[]>>() },
  saveCalendar: { input: CalendarForm, output: z.custom<FormAnswer<void>>() },
  removeCalendar: { input: ById, output: z.void() },
};
