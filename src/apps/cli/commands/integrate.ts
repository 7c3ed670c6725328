import { openDesktop } from '../../../platform/desktop.ts';
import { placesOf } from '../../../lib/places.ts';
import { print } from '../output.ts';

export async function integrate(): Promise<void> {
  using desktop = openDesktop(process.env, placesOf(process.env));
  (await desktop.integration.install()).forEach(print);
}
