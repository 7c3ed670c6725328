import { toCardinal, toOrdinal } from 'n2words/de-DE';
import {
  close,
  command,
  endingIn,
  join,
  lineBreak,
  mark,
  oneOf,
  open,
  setOf,
  startingWith,
  symbol,
  type Language,
} from '../language.ts';

const OWNERS = 'ein kein mein dein sein ihr unser euer';
const DETERMINERS = `der die den dem des eine einen einem einer eines keine keinen keinem meine meinen meinem meiner deine deinen deinem deiner
  seine seinen seinem seiner ihre ihren ihrem ihrer unsere unseren unserem unserer diese diesen diesem dieser dieses jede jeden jedem jeder jedes`;
const PREPOSITIONS = `an auf aus bei mit nach von vor zu in über unter für gegen ohne durch um bis seit zwischen wegen neben hinter am im ins ans zum zur
  vom beim`;
const SUBORDINATORS = 'weil wenn ob obwohl damit nachdem bevor während falls sobald sodass da als';
const SUBJECTS = 'ich du er wir es man sie bitte';
const VERBS = `ist sind war waren hat haben hatte hatten wird werden wurde wurden kann können muss müssen soll sollen will wollen möchte möchten gibt geht
  kommt wäre würde`;
const NEVER_LAST = `${DETERMINERS} am im ins ans zum zur vom beim für gegen ohne von bis seit zwischen wegen in und oder aber sondern dass weil wenn ob
  obwohl nachdem bevor falls sobald sowie als mein dein kein unser liebe lieber geehrte geehrter herr`;
const SELDOM_LAST = `an auf aus bei mit nach vor zu über unter durch um ein das denn sehr ganz ich wir er wie ${VERBS} bin bist habe hast werde würden
  wollte könnte könnten brauche brauchen`;
const OPENERS = `danke vielen hallo guten ja nein dann danach außerdem leider morgen heute gestern jetzt wie was wann wo wer warum das viele hier also`;

const COMMON =
  setOf(`${NEVER_LAST} ${SELDOM_LAST} ${PREPOSITIONS} ${SUBORDINATORS} ${OPENERS} du es man bitte mich dich sich uns euch mir dir ihm ihn
  sein nicht nichts noch schon auch nur immer nie oft bald gern gerne wieder vielleicht etwas alle alles viel mehr wenig so doch mal dort da
  deshalb trotzdem sonst zuerst später früher spät früh übermorgen abends morgens sofort zusammen zurück leid dafür dazu davon darüber darauf daran dabei
  welche welcher welches zwei drei vier fünf sechs sieben acht neun zehn elf zwölf gut besser schön groß klein neu alt schnell lang kurz kalt warm krank
  müde bereit klar nächste nächsten nächstes letzte letzten kommen gehen machen sagen sehen geben nehmen bringen finden bleiben fahren kaufen schicken
  senden schreiben lesen sprechen reden helfen arbeiten warten wissen denken lassen tun besuchen besprechen bekommen erhalten bezahlen beginnen
  verschieben vergessen verstehen erledigen erledigt bestellt bezahlt verschoben komme gehe freue hoffe denke glaube weiß melde kannst musst willst`);
const ADJECTIVE = /^.{3,}(?:lich|ig|isch|bar|sam|los|voll|haft)(?:e[mnrs]?)?$/;
const VERB =
  /^(?:(?:an|auf|aus|ab|ein|mit|vor|zu|nach|zurück)?ge.{3,}t|(?:an|auf|aus|ab|ein|mit|vor|nach|zurück)(?:ge|zu).{3,}en|ge.{4,}(?<!ung|heit|keit|t)en|.{3,}ier(?:en|t|te))$/;
const NOUN =
  /(?:ung|heit|keit|schaft|tion|tät)(?:en)?$|^(?:geburt|gericht|gesicht|gewicht|gedicht|geschäft|gerät|gebiet|gehalt|angebot)/;
const BEFORE_NOUN = setOf(`${DETERMINERS} ${OWNERS} ${PREPOSITIONS} das`);

/** An adjective's ending agrees with its article, which tells "ein wichtiger Punkt" from "das machen Punkt". */
const NOUN_PHRASE = new RegExp(
  `(?:^| )(?:${[
    `(?:[Dd]e[rmn]|[Dd]ie|[Dd]ies(?:e[rmns]?)|[Jj]ede[rmns]?|[Ww]elche[rmn]|[Zz]um|[AaIi]m|[Vv]om|[Bb]eim|(?:[Ee]in|[KkMmDdSs]ein|[Ii]hr|[Uu]nser)e[mnr]?)(?: sehr| ganz)?(?: \\p{Ll}+en?)?`,
    `(?:[Ee]in|[KkMmDd]ein|[Uu]nser)(?: sehr| ganz)?(?: \\p{Ll}+e[rs]){1,2}`,
    // In "Ich lade dich ein", it is part of the verb.
    `(?<!\\b(?:lade|kaufe|schalte|reiche|treffe|ziehe|steige|schlafe|packe)n? .*)[Ee]in|[KkMmDd]ein|[Uu]nser`,
    `[Dd]as (?:\\p{Ll}+e|Wort)`,
    `(?:[Ee]rster|[Zz]weiter|[Dd]ritter|[Ll]etzter|[Nn]ächster|[Gg]uter|[Ww]ichtiger)`,
  ].join('|')})$`,
  'u',
);
/** "Das" is the article of these commands' words. Before the others it is a pronoun, as in "Ich weiß das". */
const NEUTER = {
  wordAfter: endingIn(`^das ${oneOf(`${PREPOSITIONS} fehlt steht gehört ist`)}_das ohne mit`),
};

export const GERMAN: Language = {
  commands: [
    command('Komma', mark(','), { ...NEUTER, wordBefore: startingWith('fehlt setzen gesetzt') }),
    command('Punkt', mark('.'), {
      wordAfter: endingIn('für zu_diesem unter ohne Punkt_für'),
      wordBefore: startingWith(
        `für_Punkt \\d+(?!\\.) (?:eins|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn|elf|zwölf)(?:$|_(?:Uhr|der|des|ist|auf)) Mitternacht`,
      ),
    }),
    command('Fragezeichen', mark('?'), NEUTER),
    command('Ausrufezeichen, Ausrufungszeichen, Rufzeichen', mark('!'), NEUTER),
    command('Doppelpunkt', mark(':')),
    command('Semikolon, Strichpunkt', mark(';'), NEUTER),
    command('Auslassungspunkte, Punkt Punkt Punkt', mark('...')),
    command('Bindestrich', join('-'), { wordAfter: endingIn('mit ohne') }),
    command('Gedankenstrich', symbol('–')),
    command('Schrägstrich', join('/')),
    command('Unterstrich', join('_'), {
      wordAfter: endingIn('er sie ich'),
      wordBefore: startingWith('er sie die den das dass'),
    }),
    command('At-Zeichen, Klammeraffe', join('@')),
    command('Anführungszeichen unten, Anführungszeichen auf, Zitat Anfang', open('„'), {
      heardAs: ['Anführungsstriche unten', 'Anführungszeichen öffnen'],
    }),
    command('Anführungszeichen oben, Anführungszeichen zu, Zitat Ende', close('“'), {
      heardAs: ['Anführungsstriche oben', 'Anführungszeichen schließen'],
    }),
    command('Anführungszeichen', { type: 'quote' }, { wordAfter: endingIn('in ohne mit') }),
    command('Klammer auf', open('('), { heardAs: ['runde Klammer auf', 'Klammer öffnen'] }),
    command('Klammer zu', close(')'), { heardAs: ['runde Klammer zu', 'Klammer schließen'] }),
    command('eckige Klammer auf', open('[')),
    command('eckige Klammer zu', close(']')),
    command('neue Zeile, Zeilenumbruch', lineBreak('\n')),
    command('neuer Absatz', lineBreak('\n\n'), { heardAs: ['neue Absatz'] }),
    command(
      'streich das, lösch das, das streichen',
      { type: 'scratch' },
      {
        heardAs: ['streiche das', 'lösche das'],
        wordAfter: endingIn(
          'ich wir sie du man bitte_nicht nicht kannst können soll sollen sollten muss müssen',
        ),
      },
    ),
    command(
      'Diktat beenden, Diktat stoppen, Diktat Ende',
      { type: 'stop' },
      {
        heardAs: ['Diktat stopp', 'Diktieren beenden', 'stopp Diktat'],
        wordAfter: endingIn('das ein mein dein sein ihr zum'),
      },
    ),
  ],
  literal: ['wörtlich'],
  beforeNoun: NOUN_PHRASE,
  regrets: setOf('nein oh ach halt moment entschuldigung bitte'),
  fillers: /^(?:ä+h+m*|ö+h+m*|ehm+|h+m+|mmm+)$/,
  doubtfulFillers: setOf('ah'),
  abbreviations: setOf('dr prof nr str bzw usw ca ggf evtl inkl vgl etc z b'),
  quotes: ['„', '“'],
  grammar: {
    neverLast: setOf(NEVER_LAST),
    seldomLast: setOf(SELDOM_LAST),
    finished: endingIn(
      `(?:dich|Sie|euch|ihn|mich|morgen|heute|später|bald|gut)_(?:an|auf|aus|vor|ein) weiß_das (?:dass|weil|wenn|ob|was|wie)_.+_${oneOf(VERBS)}`,
    ),
    unfinished: endingIn(
      'denn ^(?:ich|wir)_\\S+(?<=glaube|denke|hoffe|bin|habe|haben|möchte|werde|werden) ^(?:ich|wir|also|dann|bitte)',
    ),
    neverFirst: setOf('und oder aber sondern dass denn sowie'),
    prepositions: setOf(PREPOSITIONS),
    subordinators: setOf(SUBORDINATORS),
    openingPhrase:
      startingWith(`mit_(?:freundlichen|besten|herzlichen|lieben) bis_(?:bald|dann|morgen|später) zum_(?:Beispiel|Glück) auf_Wiedersehen
      (?:da|damit)_${oneOf(VERBS)} im_Voraus eine_(?:Frage|Bitte)$`),
    subjects: setOf(SUBJECTS),
    verbs: setOf(VERBS),
    openers: setOf(`${OPENERS} der die ein eine`),
    relatives: setOf(''),
    conditions: setOf('wenn falls obwohl sobald'),
    verbsAfterSubject: setOf(''),
    pronouns: setOf(''),
    commaBefore: setOf(
      'dass weil wenn ob obwohl damit nachdem bevor falls sobald sodass aber sondern denn da',
    ),
    commaAfter: setOf('ja nein hallo danke gut okay'),
    reporting: setOf('sagte sagt fragte fragt schrieb schreibt antwortete gesagt'),
    greeting:
      /^(?:(?:lieber?|hallo|sehr geehrter?|guten (?:tag|morgen|abend)) .{0,40}|hallo|.{0,24}(?:grüßen?|gruß))$/iu,
    signOff:
      /^(?:mit )?(?:(?:freundlich|best|herzlich|lieb|viel|schön)e[mnr]? ){1,2}(?:grüßen?|gruß)$/iu,
    afterSignOff: '',
    question: startingWith(
      `\\p{L}+st_du (?:können|könnten|haben|sind|würden|wollen|sollen)_(?:Sie|wir) (?:wann|warum|wo|wer|wie|was)_${oneOf(VERBS)}`,
    ),
    unfinishedQuestion: endingIn(
      `^(?:kannst|könntest|würdest|können|könnten|würden)_(?:du|Sie)(?:_mir|_uns)?(?:_bitte)?`,
    ),
    awaitedVerbs: [
      [
        / (?:habe|hast|hat|haben|hatte|hatten) /,
        /^(?:\p{Ll}{0,6}ge\p{Ll}{3,}(?:t|en)|\p{Ll}+iert)$/u,
      ],
      [
        / (?:will|wollen?|wollten?|möchten?|muss|müssen|kann|können|sollten?|werden?) /,
        /^\p{Ll}{2,}(?:en|ern|eln)$/u,
      ],
    ],
  },
  capitals: {
    titles: setOf('herr herrn frau dr prof'),
    forNouns: true,
    // A verb is a noun in "beim Lesen", and so is an adverb in "am Morgen".
    isInName: (word, previous, next) =>
      /^(?:am|guten|beim|zum)$/i.test(previous) &&
      /(?<!st)en$/.test(word) &&
      !/^\p{Lu}/u.test(next),
    // "Sie", "Ihnen" and "Ihr" are left out, since in a letter they are most often the polite forms.
    isCommon: (word) => COMMON.has(word) && !/^(?:ihr|herr$)/.test(word),
    seemsCommon(word, previous, next) {
      if (NOUN.test(word) || /^(?:ihr|ihnen)/.test(word)) return false;
      const isInNounPhrase = BEFORE_NOUN.has(previous.toLowerCase());
      if (isInNounPhrase && /e[mnrs]?$/.test(word) && /^\p{Lu}/u.test(next)) return true;
      if (previous.toLowerCase() === 'zu' && word.endsWith('en')) return true;
      return ADJECTIVE.test(word) || (!isInNounPhrase && VERB.test(word));
    },
  },
  numbers: {
    locale: 'de-DE',
    cardinal: toCardinal,
    ordinals: (value) => ['', 'n', 'r', 'm'].map((ending) => toOrdinal(value) + ending),
    otherWords: {
      ein: 1,
      eine: 1,
      zwo: 2,
      hundert: 100,
      tausend: 1e3,
      million: 1e6,
      millionen: 1e6,
      milliarde: 1e9,
      milliarden: 1e9,
    },
    digitsFrom: 13,
    articles: setOf('ein eine'),
    and: '',
    decimalPoint: setOf('komma'),
    ranges: setOf('bis oder und vor nach'),
    months:
      'Januar Februar März April Mai Juni Juli August September Oktober November Dezember'.split(
        ' ',
      ),
    percent: startingWith('Prozent'),
    units: startingWith('(?:Kilo|Zenti|Milli)?(?:metern?|gramm|litern?) Kilo Grad km kg cm Cent'),
    currencies: { euro: '€', dollar: '$' },
    labels: setOf('seite kapitel zimmer raum version nummer gleis'),
  },
  addresses: {
    at: setOf('at ät klammeraffe'),
    signs: {
      punkt: '.',
      bindestrich: '-',
      minus: '-',
      unterstrich: '_',
      schrägstrich: '/',
      slash: '/',
    },
    doubtfulEndings: setOf('es in'),
  },
};
