import type { Skill } from '../../src/skills/api.ts';
import { controlTools } from './controls.ts';
import { mediaTools } from './media.ts';
import { openTools } from './open.ts';
import { systemTools } from './system.ts';
import { textTools } from './text.ts';
import { windowTools } from './windows.ts';

const desktop: Skill = (context) =>
  [openTools, controlTools, mediaTools, textTools, windowTools, systemTools].flatMap((tools) =>
    tools(context),
  );

export default desktop;
