// The tools that change events share these.
import { z } from 'zod';

/** `prepare` is given no signal, so it gives up on its own after this long. */
export const LOOKUP_MS = 60_000;
export const TIMEOUT_MS = 180_000;

const line = (most: number): z.ZodString =>
  z
    .string()
    .max(most)
    .overwrite((text) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim());

/** A key that was dropped in silence would let the model say that it had been stored. */
export const inputOf = <Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `Nothing was done, because this tool doesn't take ${issue.keys.join(', ')}. It takes ${Object.keys(shape).join(', ')}. It can't invite guests or set alerts.`
        : undefined,
  });

export const Title = line(200).min(1);
export const Phrase = line(200);
export const Place = line(200);
export const Location = Place.describe('The same as place');
export const Notes = z.string().max(10_000);
export const Duration = Phrase.describe('Its length, such as "90 minutes"');
