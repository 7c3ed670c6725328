import { toCardinal } from 'n2words/es-ES';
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

const DETERMINERS = `el la los las un una unos unas al del mi mis tu tus su sus nuestro nuestra nuestros nuestras cada cierto algún alguna ningún ninguna
  cualquier`;
const POINTERS = 'este esta estos estas ese esa esos esas aquel otro otra otros tal qué';
const ADJECTIVES = `buen buena mal gran primer primera primeros segundo tercer cuarto últimos? última mismos? misma solo único siguientes? próximo nuevo
  pequeño pequeña mejor peor principal simple`;
const PREPOSITIONS =
  'a de en con sin para por sobre entre desde hasta hacia durante contra según tras';
const SUBJECTS = 'yo tú él ella nosotros nosotras ellos ellas usted ustedes me te nos se le les';
const VERBS = `es son era eran fue fueron será está están estaba estoy estamos hay había he ha han hemos tengo tiene tienen tenemos voy va vamos van puedo
  puede podemos quiero quiere necesito debe debemos creo espero`;
const NEVER_LAST = `${DETERMINERS} ${PREPOSITIONS} y e o u ni pero sino que porque aunque si cuando donde como muy tan me te se nos le les lo he ha han hemos
  querido querida estimado estimada cuyo cuya`;
const SELDOM_LAST = `${POINTERS} ${VERBS} más menos mientras pues ser estar tener hacer comprar enviar dar poner gustaría quería quisiera puedes podría`;
const OPENERS = `gracias hola buenos buenas sí no luego después entonces además mañana hoy ayer ahora cómo cuándo dónde quién cuánto cuál muchas saludos
  también todo ya`;
const SUBORDINATORS = 'porque si cuando aunque mientras como donde';

const COMMON =
  setOf(`${NEVER_LAST} ${SELDOM_LAST} ${SUBJECTS} ${OPENERS} esto eso nada nadie algo alguien todos toda todas mucho mucha muchos poco bien mal
  mejor siempre nunca aquí allí tarde temprano pronto antes todavía casi solo así lunes martes miércoles jueves viernes sábado domingo enero febrero marzo
  abril mayo junio agosto septiembre octubre noviembre diciembre día semana mes año tiempo noche dos tres cuatro cinco seis siete ocho nueve bueno buena
  grande nuevo nueva listo posible importante casa trabajo oficina tren coche pan leche agua café huevos queso fruta vacaciones favor acuerdo verdad ir ver
  decir saber conmigo contigo ti mí`);
const NOUN_FOLLOWS = setOf(`${DETERMINERS} ${POINTERS} muy`);
/** A name often follows these. */
const NAME_FOLLOWS = setOf(
  `${PREPOSITIONS} y e o que querido querida estimado estimada señor señora don doña hola gracias llamo llama soy`,
);

export const SPANISH: Language = {
  commands: [
    command('coma', mark(','), {
      wordAfter: endingIn('en de que no se lo cuando'),
      wordBefore: startingWith('inducido etílico profundo diabético'),
    }),
    command('punto, punto y seguido, punto final', mark('.'), {
      heardAs: ['punto seguido'],
      wordAfter: endingIn('a en de por como y'),
      wordBefore:
        startingWith(`de_(?:vista|partida|venta|encuentro|inflexión|apoyo|contacto|referencia|cruz|ebullición) por_punto débil fuerte muerto clave
        medio importante número \\d+_del?`),
    }),
    command('signo de interrogación, cerrar interrogación', mark('?'), {
      heardAs: [
        'cierra interrogación',
        'cierre de interrogación',
        'cerrar signo de interrogación',
        'signo de pregunta',
      ],
    }),
    command('abrir interrogación', open('¿'), {
      heardAs: ['abre interrogación', 'abrir signo de interrogación'],
    }),
    command('signo de exclamación, cerrar exclamación', mark('!'), {
      heardAs: [
        'cierra exclamación',
        'cierre de exclamación',
        'cerrar signo de exclamación',
        'signo de admiración',
        'cerrar admiración',
      ],
    }),
    command('abrir exclamación', open('¡'), {
      heardAs: ['abre exclamación', 'abrir signo de exclamación', 'abrir admiración'],
    }),
    command('dos puntos', mark(':'), {
      heardAs: ['2 puntos'],
      wordAfter: endingIn(
        `(?:gan|marc|anot|perd|sum|trat|destac|sub|baj)\\p{L}+(?<!dos|das) hay tengo tiene tenemos quedan de a en por con entre sobre solo`,
      ),
      wordBefore: startingWith(
        'de del importantes clave principales más menos que son porcentuales por en_común',
      ),
    }),
    command('punto y coma', mark(';')),
    command('puntos suspensivos', mark('...'), { wordAfter: endingIn('con de en') }),
    command('guion', join('-'), {
      wordAfter: endingIn('de con sin'),
      wordBefore: startingWith('de del original'),
    }),
    command('raya', symbol('–'), { needsPause: true }),
    command('barra', join('/'), { needsPause: true }),
    command('barra inclinada, barra diagonal', join('/')),
    command('guion bajo', join('_')),
    command('arroba', join('@')),
    command('asterisco', symbol('*')),
    command('abrir comillas, abre comillas', open('"'), { heardAs: ['abro comillas'] }),
    command('cerrar comillas, cierra comillas', close('"'), {
      heardAs: ['cierro comillas', 'cierre comillas'],
    }),
    command('comillas', { type: 'quote' }, { wordAfter: endingIn('entre sin con de') }),
    command('abrir paréntesis, abre paréntesis', open('('), { heardAs: ['abro paréntesis'] }),
    command('cerrar paréntesis, cierra paréntesis', close(')'), {
      heardAs: ['cierro paréntesis', 'cierre paréntesis'],
    }),
    command('abrir corchete', open('[')),
    command('cerrar corchete', close(']')),
    command('nueva línea, salto de línea', lineBreak('\n'), {
      wordBefore: startingWith('de_(?!nada|acuerdo)\\p{L}+ del aérea'),
    }),
    command('nuevo párrafo', lineBreak('\n\n')),
    command('punto y aparte', lineBreak('.\n\n'), { heardAs: ['punto aparte'] }),
    command(
      'borra eso, borrar eso, tacha eso',
      { type: 'scratch' },
      {
        heardAs: ['tachar eso', 'borre eso', 'elimina eso', 'eliminar eso'],
        wordAfter: endingIn(
          'no que a de para se quiero puedes puede puedo debes debo él ella quién',
        ),
      },
    ),
    command(
      'detener dictado, terminar dictado, fin del dictado',
      { type: 'stop' },
      {
        heardAs: [
          'detener el dictado',
          'detén el dictado',
          'terminar el dictado',
          'termina el dictado',
          'parar dictado',
          'parar el dictado',
          'para el dictado',
          'finalizar dictado',
        ],
        wordAfter: endingIn('no que a de para cómo quiero puedo puedes el al'),
      },
    ),
  ],
  literal: ['literal', 'literalmente'],
  beforeNoun: endingIn(
    `${oneOf(`${DETERMINERS} ${POINTERS}`)}(?:_${oneOf(ADJECTIVES)}){0,2} primer tercer buen la_palabra`,
  ),
  regrets: setOf('no ay oh perdón espera bueno mejor'),
  fillers: /^(?:e+h+m*|e+m+|h+m+|mmm+|u+m+)$/,
  doubtfulFillers: setOf('ah este mm'),
  abbreviations: setOf('sr sra srta dr dra ud uds etc avda pág núm'),
  quotes: ['"', '"'],
  openingMarks: { '?': '¿', '!': '¡' },
  grammar: {
    neverLast: setOf(NEVER_LAST),
    seldomLast: setOf(SELDOM_LAST),
    finished: endingIn(
      '(?:así|eso|ya|lo|ahí|aquí)_(?:es|está|creo|espero|tengo|voy) nada_más que_hacer',
    ),
    unfinished: endingIn(
      'mientras ^(?:entonces|pues|luego|yo|no) ^(?:creo|espero|quiero|necesito|tengo|vamos|voy)',
    ),
    neverFirst: setOf('y e o u ni pero sino que cuyo cuya'),
    prepositions: setOf(`${PREPOSITIONS} al del`),
    subordinators: setOf(SUBORDINATORS),
    openingPhrase:
      startingWith(`por_(?:favor|ejemplo|cierto|supuesto|eso|fin|último) hasta_(?:luego|pronto|mañana) sin_embargo de_(?:nada|hecho|acuerdo)
      un_(?:beso|placer) una_(?:pena|pregunta)$ mi_(?:error|culpa)
      en_(?:fin|resumen|cambio) a_(?:ver|veces) con_(?:cariño|afecto) que_(?:tengas?|te_vaya)`),
    subjects: setOf(SUBJECTS),
    verbs: setOf(VERBS),
    openers: setOf(`${OPENERS} el la los las un una mi`),
    relatives: setOf(''),
    conditions: setOf('si cuando aunque'),
    verbsAfterSubject: setOf(''),
    pronouns: setOf(''),
    commaBefore: setOf(''),
    commaAfter: setOf('sí no bueno hola gracias además entonces vale'),
    reporting: setOf('dijo dice preguntó respondió escribió contestó'),
    greeting:
      /^(?:(?:querid[oa]s?|estimad[oa]s?|hola|buen[oa]s) .{0,40}|hola|.{0,16}(?:saludos?|abrazo|atentamente|cordiales|besos)|gracias)$/iu,
    signOff: /^(?:un (?:cordial |fuerte )?(?:saludo|abrazo)|saludos(?: cordiales)?|atentamente)$/iu,
    afterSignOff: ',',
    question: /¿/,
    unfinishedQuestion: endingIn(
      `^¿?(?:me_)?(?:puedes?|podrías?)(?:_(?:enviar|mandar|decir|dar|pasar)(?:me|nos)?)?`,
    ),
  },
  capitals: {
    titles: setOf('sr sra señor señora don doña dr dra'),
    isCommon: (word) => COMMON.has(word),
    seemsCommon: (word, previous) =>
      NOUN_FOLLOWS.has(previous.toLowerCase()) ||
      /^.{2,}(?:[aei]r(?:me|te|se|l[aeo]s?|nos)?|ción|ciones|mente|dad|[ai]d[oa]s?|[ae]ndo|[aei]mos|aron|aba|ó)$/.test(
        word,
      ) ||
      (previous !== '' && !NAME_FOLLOWS.has(previous.toLowerCase())),
  },
  numbers: {
    locale: 'es-ES',
    cardinal: toCardinal,
    ordinals: (value) => (value === 1 ? ['primero'] : []),
    otherWords: {
      un: 1,
      una: 1,
      veintiún: 21,
      veintiuna: 21,
      cien: 100,
      ciento: 100,
      mil: 1e3,
      millón: 1e6,
      millones: 1e6,
      ...Object.fromEntries(
        [30, 40, 50, 60, 70, 80, 90].flatMap((tens) =>
          ['un', 'una'].map((one) => [`${toCardinal(tens)} y ${one}`, tens + 1] as const),
        ),
      ),
      ...Object.fromEntries(
        [200, 300, 400, 500, 600, 700, 800, 900].flatMap((value) =>
          ['os', 'as'].map((ending) => [toCardinal(value).slice(0, -2) + ending, value] as const),
        ),
      ),
    },
    digitsFrom: 10,
    articles: setOf('un una'),
    and: '',
    decimalPoint: setOf('coma'),
    ranges: setOf('a o y'),
    months:
      'enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre'.split(
        ' ',
      ),
    percent: startingWith('por_ciento por_cien porciento'),
    units: startingWith(
      '(?:kiló|centí|milí)?metros? (?:kilo)?gramos? litros? kilos? grados km kg cm céntimos pesos',
    ),
    currencies: { euro: '€', euros: '€', dólar: '$', dólares: '$' },
    labels: setOf('página capítulo habitación sala versión artículo número'),
  },
  addresses: {
    at: setOf('arroba'),
    signs: { punto: '.', guion: '-', guión: '-', 'guion bajo': '_', 'guión bajo': '_', barra: '/' },
    doubtfulEndings: setOf('es de me'),
  },
};
