import type { Skill } from '../../src/skills/api.ts';
import { addEvent } from './add.ts';
import { changeEvent, deleteEvent } from './change.ts';
import { readCalendar } from './read.ts';

const skill: Skill = (context) => [
  readCalendar(context),
  addEvent(context),
  changeEvent(context),
  deleteEvent(context),
];

export default skill;
