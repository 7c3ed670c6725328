import { setOf } from '../language.ts';

/** These names keep their capital after a pause, though a list of words or an ending would take them for ordinary words. */
export const NAMES =
  setOf(`adam alex alice amazon ana andrea andrew anna anne antoine antonio apple barcelona ben berlin bob camille carlos carmen carol
  charlotte chloé china chris claire clara daniel david dennis diego elena emily emma eva felix fernando françois frank google grace hannah hans harry
  heidi henry isabel jack james jan jane japan javier jean jimmy joe john jorge josé juan julia julie karen kate klaus laura lena lisa london louis
  lucas lucía lucy luis lyon madrid manuel marc marco maría maria marie mark marta martin mary matt max michael miguel mike nick nicolas oliver pablo
  paris paul pedro peter pierre ricardo robert robin rosa sally sam sara sarah sofía sophie susan thomas tim tom victor`);
