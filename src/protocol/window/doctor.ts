import { z } from 'zod';
import type { PAGES } from '../constants.ts';
import { ByName, Nothing } from './inputs.ts';

const Text = z.string().max(100_000);

/** `jarvis doctor --json` prints a list of these. */
export const Finding = z.object({
  check: z.string().max(100),
  /** A warning is for what Jarvis can do without. */
  status: z.enum(['ok', 'warning', 'failed']),
  detail: Text,
  /** Says how to fix the problem. */
  mend: Text.optional(),
});
export type Finding = z.infer<typeof Finding>;

/** Jarvis can make these repairs itself. */
export const Repair = z.enum(['download', 'unmute', 'launcher', 'ask for keys', 'bind in GNOME']);
export type Repair = z.infer<typeof Repair>;

/** Holds a finding as the Troubleshooting page shows it. */
export interface FindingRow {
  finding: Finding;
  title: string;
  /** Says how to fix the problem, unless a button does it. */
  advice?: string;
  /** The user can paste this into a terminal or a file. */
  command?: string;
  repair?: Repair;
  /** The check hasn't run, since it is slow or may cost money. */
  waitsForButton: boolean;
  /** The user's choice under Privacy rules this out, so there is nothing to fix. */
  isRuledOut?: boolean;
  /** This page of the settings holds the cause. */
  page?: (typeof PAGES)[number];
}

export const doctorMethods = {
  /** Reports each finding as its check ends. Nothing that may cost money is tried. */
  runChecks: { input: Nothing, progress: z.custom<FindingRow>(), output: z.void() },
  /** Runs the one check of this name, even if it may cost money. */
  tryCheck: { input: ByName, output: z.custom<FindingRow[]>() },
  repair: { input: z.object({ repair: Repair }), output: z.void() },
  /** Puts a report on the clipboard, with secrets and personal paths removed. */
  copyReport: { input: z.object({ findings: z.array(Finding).max(500) }), output: z.void() },
};
