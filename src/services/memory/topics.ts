import { cached } from './cached.ts';
import {
  clausesOf,
  isStatement,
  namesRelative,
  pattern,
  peopleIn,
  stemsOf,
  tellsOfChange,
} from './wording.ts';

/** In these parts of a life, a later fact often overturns an earlier one without sharing a word with it. */
const AREAS = Object.entries({
  home: pattern(`liv(?:es?|ing) (?:\\w+ )?(?:in|at|on|near), resides?, based in, settled in, relocat\\w+, emigrated,
    mov(?:ed|ing) (?:house|home|away|(?:back |over |up |down )?(?:to|into|from)), (?<!mail |IP |web )address, postcode,
    (?:home|house|flat|apartment|place) (?:is )?(?:now )?in, home (?:is|town|city), (?:city|location|town|home)(?=\\W*:)`),
  work: pattern(`work(?:s|ing)? (?:now )?(?:at|for|as|in), job, employer, employed, workplace, occupation, hired, promoted,
    retired, redundant, laid off, resigned, freelanc\\w+, started at, joined`),
  car: pattern(`car, drives?, driving an?, vehicle, van, Audi, BMW, Citro[eë]n, Fiat, Ford, Honda, Hyundai, Kia, Mazda, Mercedes,
    Nissan, Peugeot, Renault, Skoda, Subaru, Tesla, Toyota, Vauxhall, Volkswagen, VW, Volvo`),
  manager: pattern('manager, boss, supervisor, reports? to'),
  diet: pattern(
    `vegan, vegetarian, pescatarian, halal, kosher, keto, diet, (?:eats?|eating) (?:\\w+ )?(?:meat|fish|pork|beef|dairy)`,
  ),
  partner: pattern(
    `married, divorced, single, engaged, dating, widowed, separated, broke up, split up`,
  ),
  pet: pattern('pets?, dogs?, pupp(?:y|ies), cats?, kittens?, rabbits?'),
  sport: pattern(
    'gym, yoga, jogging, swimming, cycling, climbing, football, rugby, tennis, squash, badminton, golf',
  ),
  name: pattern('(?:my|user.s) (?:new )?(?:sur)?name, call me, be called, go(?:es)? by'),
  phone: pattern('phone, mobile, iphone, android, my (?:new )?number'),
  email: pattern('e-?mail'),
  bank: pattern('bank, banks, banking'),
  doctor: pattern('doctor, GP, physician'),
  study: pattern('stud(?:y|ies|ying), university, college, degree, graduated, school'),
  drink: pattern('coffee, tea, decaf, espresso, latte'),
  alcohol: pattern('alcohol, teetotal, sober, wine, beer, drinking'),
  smoking: pattern('smok\\w+, cigarettes?, vap(?:e|es|ing)'),
  medicine: pattern(
    'medication, medicine, tablets?, pills?, dose, prescribed, \\d+ ?mg, micrograms',
  ),
  commute: pattern('commutes?, commuting, to (?:work|the office)'),
  computer: pattern('laptop, computer, macbook, thinkpad'),
  pregnancy: pattern('pregnan\\w+, expecting, gave birth, was born'),
});

export const ILLNESS =
  pattern(`diabet\\w+, asthma\\w*, epilep\\w+, co?eliac, cancer, migraines?, hypertension, depression,
  anxiety, dementia, HIV, ADHD, lupus, gout, crohn, parkinson, alzheimer, \\w{3,}(?:itis|a?emia|philia), \\w{4,}osis(?<!diagnosis)`);
const DANGER =
  pattern(`allerg\\w+, anaphyla\\w+, epi-?pen, intoleran\\w+, (?:gluten|dairy|nut)[- ]free, pregnant, breastfeeding,
  (?:can['’]?t|cannot|must not|mustn['’]t|must never|shouldn['’]t|doesn['’]t|don['’]t|does not|do not|never) (?:eats?|drinks?|takes?|have|swim|tolerate),
  (?:must|has to|have to) avoid, makes? (?:me|them|him|her) (?:\\w+ )?(?:ill|sick|swell), reaction to, pacemaker, wheelchair, blood (?:thinners?|pressure),
  warfarin, insulin, inhaler, medication, \\d+ ?mg, seizures?, (?:heart|kidney|liver) (?:condition|disease|failure), diagnosed,
  vegan, vegetarian, halal, kosher, teetotal, sober`);

/** The index keeps these marks along with the topics. */
export const CHANGED = '!changed';
export const OWN_SAFETY = '!own safety';
export const FAMILY_SAFETY = '!family safety';
export const OWN_HOME = ':home';

export const isMark = (topic: string): boolean => topic.startsWith('!');
export const mattersForSafety = (text: string): boolean => DANGER.test(text) || ILLNESS.test(text);

const SUBJECT =
  /^(.{2,60}?)(?:\s+(?:is|are|(?:has|have) (?:been )?(?:changed|moved)|changed)\b|\W*:)/i;

/** Lists the parts of someone's life that a statement tells of, or that a question asks about. */
export function areasOf(text: string): string[] {
  const people = peopleIn(text);
  const areas = AREAS.filter(([, words]) => words.test(text)).map(([area]) => area);
  return (people.length > 0 ? people : ['']).flatMap((who) =>
    areas.map((area) => `${who}:${area}`),
  );
}

/** Someone who is known only by name is found when a request names them. */
function safetyMarksOf(clause: string): string[] {
  if (!mattersForSafety(clause)) return [];
  if (peopleIn(clause).length === 0) return [OWN_SAFETY];
  return namesRelative(clause) ? [FAMILY_SAFETY] : [];
}

/** Lists what a text is about. Two facts with a topic in common may be an old and a new value of one thing. */
export const topicsOf = cached((text): readonly string[] => {
  const topics = clausesOf(text.replaceAll('**', ''))
    .map((clause) => clause.replace(/^(?:please )?(?:remember|note)(?: that|:)? /i, ''))
    .filter(isStatement)
    .flatMap((clause) => {
      const subject = stemsOf(SUBJECT.exec(clause)?.[1] ?? '').toSorted();
      return [
        ...areasOf(clause),
        ...(subject.length > 0 ? [`=${subject.join(' ')}`] : []),
        ...(tellsOfChange(clause) ? [CHANGED] : []),
        ...safetyMarksOf(clause),
      ];
    });
  return [...new Set(topics)];
});

export function shareTopic(one: string, other: string): boolean {
  const topics = topicsOf(other);
  return topicsOf(one).some((topic) => !isMark(topic) && topics.includes(topic));
}
