// These are the kinds of value that both the core's settings and the skills' settings are made of.
import { z } from 'zod';

export const Name = z.string().min(1);
export const Flag = z.union([z.boolean(), z.stringbool()], 'expected true or false');
export const Http = z.url({
  protocol: /^https?$/,
  error: 'expected an address such as http://host:port',
});
