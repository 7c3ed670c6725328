import { anyOf, re, rule, table } from '../rule.ts';
import { DOT } from './number-words.ts';

const BEFORE_NAME =
  table(`Mr=Mister, Mrs=Missus, Ms=Miz, Dr=Doctor, Prof=Professor, St=Saint, Mt=Mount,
  Ft=Fort, Sgt=Sergeant, Capt=Captain, Lt=Lieutenant, Col=Colonel, Gov=Governor, Sen=Senator,
  Pres=President`);
/** Without their dot, these are other words, as in "Gen Z". */
const BEFORE_NAME_WITH_DOT = table('Gen=General, Rev=Reverend, Rep=Representative, Hon=Honorable');
const BEFORE_NUMBER = table(`no=number, nos=numbers, p=page, pp=pages, fig=figure, vol=volume,
  ch chap=chapter, sec=section, ext=extension, apt=apartment, ste=suite, rm=room, tel=telephone,
  est=established, ca c=circa, ep=episode, op=opus, max=maximum, min=minimum, hwy=highway, rte=route`);
const ANYWHERE = table(`etc=et cetera, approx Approx=approximately, Jr=Junior, Sr=Senior,
  Inc=Incorporated, Ltd=Limited, Corp=Corporation, Bros=Brothers, Dept=Department, dept=department,
  govt=government, misc=miscellaneous, avg=average, appt=appointment, incl=including, excl=excluding,
  qty=quantity, Univ=University, Assn=Association, Ave=Avenue, Blvd=Boulevard, Ph.D=PhD, a.k.a=also known as,
  w/o=without, b/c=because, c/o=care of, N/A n/a=not applicable, tbsp=tablespoon, tsp=teaspoon, hrs=hours,
  mins=minutes, lbs=pounds`);
/** Something always follows these, so their dot never ends the sentence. */
const LINKS = table('e.g E.g=for example, i.e I.e=that is, vs Vs=versus, cf=compare, viz=namely');

export const ABBREVIATIONS = [
  rule(re`\b(${anyOf(BEFORE_NAME.keys())})\.?(?= (?:[A-Z]|(?:and|&) M))`, (_, title) =>
    BEFORE_NAME.get(title),
  ),
  rule(re`\b(${anyOf(BEFORE_NAME_WITH_DOT.keys())})\.(?= [A-Z])`, (_, title) =>
    BEFORE_NAME_WITH_DOT.get(title),
  ),
  rule(
    re`(?<![\w.'’])(${anyOf(BEFORE_NUMBER.keys())})\. ?(?=#?\d|(?:zero|one|two|three|four|five|six|seven|eight|nine|\w+teen|\w+ty)\b)`,
    ({ before, after }, form) =>
      /^no$/i.test(form) && (!/^\d/.test(after) || /\b(?:said|says?|or) $/.test(before))
        ? undefined
        : `${BEFORE_NUMBER.get(form.toLowerCase()) ?? form} `,
    'i',
  ),
  rule(re`\bApt\b(?= #?\d)`, 'apartment'),
  rule(re`(?<![\w/])(${anyOf(ANYWHERE.keys())})(?![\w/]| Maria)${DOT}`, (_, form) =>
    ANYWHERE.get(form),
  ),
  rule(re`\b(${anyOf(LINKS.keys())})\b\.?`, (_, form) => LINKS.get(form)),
  rule(re`(?<=[a-z] )v\.(?= [A-Z])`, 'versus'),
  rule(re`(?<=& )Co\b${DOT}`, 'Company'),
  rule(re`\bw/(?= )`, 'with'),
];
