import { anyOf, re, rule, table } from '../rule.ts';
import { DOT, END, sayDigits, sayInPairs, START } from './number-words.ts';

const STREETS =
  table(`St=Street, Ave Av=Avenue, Rd=Road, Blvd=Boulevard, Dr=Drive, Ln=Lane, Ct=Court,
  Pl=Place, Sq=Square, Hwy=Highway, Pkwy=Parkway, Ter=Terrace, Cir=Circle, Cres=Crescent`);
export const COMPASS =
  table(`N=north, S=south, E=east, W=west, NE=northeast, NW=northwest, SE=southeast,
  SW=southwest`);
const STATES = table(`AL=Alabama, AK=Alaska, AZ=Arizona, AR=Arkansas, CA=California, CO=Colorado,
  CT=Connecticut, DC=DC, DE=Delaware, FL=Florida, GA=Georgia, HI=Hawaii, ID=Idaho, IL=Illinois,
  IN=Indiana, IA=Iowa, KS=Kansas, KY=Kentucky, LA=Louisiana, ME=Maine, MD=Maryland, MA=Massachusetts,
  MI=Michigan, MN=Minnesota, MS=Mississippi, MO=Missouri, MT=Montana, NE=Nebraska, NV=Nevada,
  NH=New Hampshire, NJ=New Jersey, NM=New Mexico, NY=New York, NC=North Carolina, ND=North Dakota,
  OH=Ohio, OK=Oklahoma, OR=Oregon, PA=Pennsylvania, RI=Rhode Island, SC=South Carolina,
  SD=South Dakota, TN=Tennessee, TX=Texas, UT=Utah, VT=Vermont, VA=Virginia, WA=Washington,
  WV=West Virginia, WI=Wisconsin, WY=Wyoming`);
/** These mean something else too often, as in "Jane Lee, MD", to be read as states with no ZIP code. */
const AMBIGUOUS_STATE = /^(?:AR|CO|CT|DE|HI|ID|IN|LA|MA|MD|ME|MS|NE|OK|OR|PA|SD)$/;

const STREET = anyOf([...STREETS.keys(), ...STREETS.values(), 'Way', 'Broadway']);
const DIRECTION = anyOf(COMPASS.keys());
const NAME = re`(?:[A-Z][a-z'’]+|\d+(?:st|nd|rd|th))`;
const STREET_NAME = re`(?:${NAME} ){1,3}${STREET}\b`;
/** Before a name, "St." is a saint and "Dr." a doctor. These words start the next sentence, or go on with the address. */
const NAME_AFTER = re`\.? (?!(?:Apt|Suite|Ste|Unit|It|Its|The|Then|They|There|That|This|I|You|Your|We|He|She|An?|Do|Would|Shall|Should|Please|Turn|Take|If|In|On|At|Call)\b)[A-Z]`;
const NAME_FOLLOWS = new RegExp(`^${NAME_AFTER}`);

export const STREET_ADDRESSES = [
  rule(
    re`${START}(?<!,|\b(?:[Ii]n|[Ss]ince) )(\d{1,5})([A-Za-z]?) (?:(${DIRECTION})\.? )?(?=${STREET_NAME}(?!(?<=Dr|St)${NAME_AFTER}))`,
    ({ after }, number, letter, direction) => {
      // Without a pause, "350 5th Avenue" would sound like "355th Avenue".
      const pause = !direction && /^\d/.test(after) ? ',' : '';
      return `${sayInPairs(number)} ${letter.toUpperCase()}${pause} ${COMPASS.get(direction) ?? ''} `;
    },
  ),
  rule(
    re`(?<=\b${NAME} )(${anyOf(STREETS.keys())})\b(?:\.? (${DIRECTION})\b)?${DOT}`,
    ({ after }, street, direction) => {
      if (/^(?:St|Dr)$/.test(street) && !direction && NAME_FOLLOWS.test(after)) return undefined;
      return `${STREETS.get(street) ?? street}${direction && ` ${COMPASS.get(direction) ?? ''}`}`;
    },
  ),
  rule(
    re`(?<=[A-Z][a-z]+,? )(${anyOf(STATES.keys())}) (\d{5})(?:-(\d{4}))?${END}`,
    (_, state, zip, more) =>
      `${STATES.get(state) ?? state} ${sayDigits(zip)}${more && `, ${sayDigits(more)}`}`,
  ),
  rule(re`(?<=[A-Z][a-z]+, )(${anyOf(STATES.keys())})(?![\w'’-])`, (_, state) =>
    AMBIGUOUS_STATE.test(state) ? undefined : STATES.get(state),
  ),
];
