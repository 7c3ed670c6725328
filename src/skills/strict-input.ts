import { z } from 'zod';

/** Makes an input that refuses a key it doesn't know, since a call without that key would do something else. */
export function strictInput<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `Unrecognized key: "${issue.keys.join('", "')}". This tool takes only: ${Object.keys(shape).join(', ')}.`
        : undefined,
  });
}
