// These inputs are shared by many of the main window's requests.
import { z } from 'zod';

export const Nothing = z.object({});
export const ById = z.object({ id: z.string() });
export const ByName = z.object({ name: z.string() });
export const Switch = z.object({ on: z.boolean() });
