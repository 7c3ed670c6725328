import { toCardinal } from 'n2words/fr-FR';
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

const DETERMINERS = `le la les un une des du au aux ce cet cette ces mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs chaque quel quelle
  quels quelques plusieurs aucun aucune`;
const ADJECTIVES = `bons? bonne mauvais petite?s? grande?s? gros seule?s? même autres? premi(?:er|ère)s? derni(?:er|ère)s? second deuxième troisième
  quatrième prochain nouveau certain tel simple excellent meilleur principal unique vrai haut double`;
const PREPOSITIONS = `à de dans en sur sous avec sans pour par chez vers entre depuis pendant avant après contre parmi selon dès`;
const SUBJECTS = `je j' tu il elle on nous vous ils elles c' ça cela veuillez`;
const VERBS = `est sont était étaient sera seront serait a ont avait avaient aura auront va vont peut peuvent doit doivent faut semble reste`;
const NEVER_LAST = `${DETERMINERS} à de dans en sur sous par chez vers entre parmi selon dès et ou mais ni car que qui dont parce lorsque puisque
  si je tu il on ils ne me te se très cher chère chers c'est j'ai d'un d'une qu'il qu'elle qu'on jusqu'à jusqu'au afin`;
const SELDOM_LAST = `avec sans pour depuis pendant avant après contre comme quand où donc plus trop assez elle elles nous vous y ${VERBS} suis es sommes
  êtes ai as avons avez été être avoir vais allons allez veux veut voulons voudrais voudrions aimerais souhaite peux pouvons pouvez pourriez dois devons
  faire prendre acheter envoyer donner mettre besoin pouvez-vous pourriez-vous peux-tu`;
const OPENERS = `merci bonjour bonsoir salut oui non voici voilà alors ensuite puis enfin cependant pourtant demain hier aujourd'hui comment pourquoi
  combien est-ce cordialement bien tout`;
const SUBORDINATORS = `si s' quand lorsque lorsqu' parce puisque puisqu' comme afin tandis`;

const COMMON =
  setOf(`${NEVER_LAST} ${SELDOM_LAST} ${SUBJECTS} ${OPENERS} ${SUBORDINATORS} pas jamais toujours souvent encore déjà aussi ici là beaucoup
  peu moins mieux rien tous toute toutes moi toi lui eux bientôt tard tôt maintenant vite ensemble peut-être surtout environ presque lundi mardi mercredi
  jeudi vendredi samedi dimanche janvier février mars avril mai juin juillet août septembre octobre novembre décembre matin midi soir nuit jour semaine
  mois an temps heure deux trois quatre cinq six sept huit neuf bon bonne grand grande petit petite nouveau nouvelle beau belle prêt prête possible
  important pain lait eau café thé vin fromage beurre œufs pommes travail maison bureau train voiture vacances retard avance dire voir savoir venir
  partir finir aller parler manger travailler fait dit pris mis vu reçu venu parti fini`);
const NOUN_FOLLOWS = setOf(`${DETERMINERS} très`);
/** A name often follows these. */
const NAME_FOLLOWS = setOf(
  `${PREPOSITIONS} et ou que cher chère monsieur madame bonjour salut merci m mme voir appelle m'appelle s'appelle`,
);

export const FRENCH: Language = {
  commands: [
    command('virgule', mark(',')),
    command('point, point final', mark('.'), {
      wordAfter: endingIn(
        `ne_\\S+ n'\\S+(?<!n'importe)_à rond en à de sur (?:du|le|un)_(?:\\S+_)?(?:très|plus)_\\S+`,
      ),
      wordBefore:
        startingWith(`de_(?:vue|départ|vente|contact|repère|rencontre|non-retour|côté|suture) d'(?:honneur|eau|accès|entrée|orgue|appui) du_(?:jour|tout)
        communs? fort faible mort important essentiel positif négatif clé culminant par_point \\d+_(?:de|du)`),
    }),
    command("point d'interrogation", mark('?')),
    command("point d'exclamation", mark('!')),
    command('deux-points', mark(':'), {
      heardAs: ['2 points'],
      wordAfter: endingIn(
        `(?:marqu|gagn|abord|soulev|soulign|retir|ajout|not)\\p{L}+ perd\\p{L}* a ai as avons avez ont reste de à sur en par entre avec que`,
      ),
      wordBefore: startingWith(
        `de d'\\p{L}+ à sur importants essentiels communs forts faibles principaux sont restent qui que en_commun`,
      ),
    }),
    command('point-virgule', mark(';')),
    command('points de suspension', mark('...')),
    command("trait d'union", join('-')),
    command('tiret', symbol('–')),
    command('barre oblique', join('/'), { heardAs: ['slash'] }),
    command('tiret bas', join('_')),
    command('arobase', join('@'), { heardAs: ['arrobase', 'arobas'] }),
    command('esperluette', symbol('&')),
    command('astérisque', symbol('*')),
    command('ouvrez les guillemets, ouvrir les guillemets', open('«'), {
      heardAs: [
        'ouvre les guillemets',
        'ouvrir guillemets',
        'ouvrez guillemets',
        'guillemet ouvrant',
      ],
    }),
    command('fermez les guillemets, fermer les guillemets', close('»'), {
      heardAs: [
        'ferme les guillemets',
        'fermé les guillemets',
        'fermer guillemets',
        'fermez guillemets',
        'guillemet fermant',
      ],
    }),
    command('ouvrez la parenthèse, ouvrir la parenthèse', open('('), {
      heardAs: [
        'ouvre la parenthèse',
        'ouvrir parenthèse',
        'ouvrez parenthèse',
        'ouvrez les parenthèses',
        'parenthèse ouvrante',
      ],
    }),
    command('fermez la parenthèse, fermer la parenthèse', close(')'), {
      heardAs: [
        'ferme la parenthèse',
        'fermer parenthèse',
        'fermez parenthèse',
        'fermez les parenthèses',
        'parenthèse fermante',
      ],
    }),
    command('ouvrez le crochet, ouvrir le crochet', open('[')),
    command('fermez le crochet, fermer le crochet', close(']')),
    command('à la ligne, nouvelle ligne, retour à la ligne', lineBreak('\n'), {
      wordAfter: endingIn('pêch\\p{L}+ aller va vais passer passe revenir payée?s?'),
      wordBefore: startingWith(
        `\\d+ de_(?!plus)\\p{L}+ d'arrivée du suivante précédente près téléphonique deux trois quatre cinq six sept huit neuf`,
      ),
    }),
    command('point à la ligne', lineBreak('.\n')),
    command('nouveau paragraphe', lineBreak('\n\n')),
    command(
      'efface ça, effacer ça, annule ça, supprime ça',
      { type: 'scratch' },
      {
        heardAs: [
          'effacez ça',
          'annuler ça',
          'annulez ça',
          'supprimer ça',
          'supprimez ça',
          'efface cela',
          'effacer cela',
          'effacez cela',
        ],
        wordAfter: endingIn(
          `je j' tu il elle on vous ne pas de pour faut vais va veux peux peut dois doit \\p{L}+-(?:tu|vous)`,
        ),
      },
    ),
    command(
      'arrête la dictée, arrêter la dictée, fin de la dictée',
      { type: 'stop' },
      {
        heardAs: ['arrêtez la dictée', 'stop dictée', 'fin de dictée', 'terminer la dictée'],
        wordAfter: endingIn(
          'je il elle on pas de pour comment faut vais va veux peux peut dois doit la',
        ),
      },
    ),
  ],
  literal: ['littéralement', 'littéral'],
  beforeNoun: endingIn(
    `${oneOf(DETERMINERS)}(?:_${oneOf(ADJECTIVES)}){0,2} l'(?:autre|unique) le_mot`,
  ),
  regrets: setOf('non oh pardon attends attendez bon'),
  fillers: /^(?:h?e+u+h+|heu+|euh+m+|h+u+m+|h+m+|mmm+)$/,
  doubtfulFillers: setOf('ben bah ah'),
  abbreviations: setOf('m mm mme mlle dr etc cf'),
  quotes: ['«', '»'],
  spacedMarks: ':;?!»',
  grammar: {
    neverLast: setOf(NEVER_LAST),
    seldomLast: setOf(SELDOM_LAST),
    finished: endingIn(
      'y_(?:est|suis|vais|va) ça_va à_faire (?:à|de|pour|avec|chez)_(?:vous|nous|elles?) non_plus',
    ),
    unfinished: endingIn('quand comme où ^(?:alors|donc|ensuite|puis) ^je_(?:pense|crois)'),
    neverFirst: setOf("et ou mais ni car dont que qu' qui lequel laquelle"),
    prepositions: setOf(`${PREPOSITIONS} d' du au aux jusqu' où`),
    subordinators: setOf(SUBORDINATORS),
    openingPhrase:
      startingWith(`à_(?:bientôt|demain|plus|très) au_(?:revoir|fait|plaisir) en_(?:effet|fait|revanche|attendant) par_(?:exemple|contre|ailleurs)
      quel(?:le)?s? aucune? mes_excuses
      de_(?:plus|rien) d'(?:abord|accord|ailleurs) dans_l'attente avec_(?:plaisir|mes) s'il_(?:vous|te)_plaît`),
    subjects: setOf(SUBJECTS),
    verbs: setOf(VERBS),
    openers: setOf(`${OPENERS} ${DETERMINERS} l'`),
    relatives: setOf('où'),
    conditions: setOf('si quand lorsque'),
    verbsAfterSubject: setOf('est sont était sera'),
    pronouns: setOf(''),
    commaBefore: setOf(''),
    commaAfter: setOf('oui non bon bonjour alors enfin cependant merci ensuite'),
    reporting: setOf('dit disait répondu répond demandé demande écrit'),
    greeting:
      /^(?:(?:chers?|chères?|bonjour|bonsoir|salut|madame|monsieur)(?!\p{L}).{0,40}|.{0,16}(?:cordialement|amicalement|salutations|amitiés|à vous)|à bientôt|bises|merci)$/iu,
    signOff:
      /^(?:(?:bien |très )?(?:cordialement|amicalement)|bien à (?:vous|toi)|amitiés|\S+ salutations)$/iu,
    afterSignOff: ',',
    question: startingWith(
      `(?:qu')?est-ce pourquoi combien (?!rendez)\\p{L}+-(?:tu|t-il|t-elle) (?:pouv|pourri|av|voul|sav)ez-vous êtes-vous`,
    ),
    unfinishedQuestion: endingIn(
      `^(?:peux|pourrais)-tu ^(?:pouvez|pourriez)-vous(?:_me_dire)? ^est-ce_que_(?:tu_peux|vous_pouvez)`,
    ),
  },
  capitals: {
    titles: setOf('m mme monsieur madame docteur'),
    isCommon: (word) =>
      COMMON.has(word) ||
      /^(?:[cjlmnst]|qu|jusqu|lorsqu|puisqu|d)'|-(?:moi|vous|tu|nous|il|le)$/.test(word),
    seemsCommon: (word, previous) =>
      NOUN_FOLLOWS.has(previous.toLowerCase()) ||
      /^.{3,}(?:er|ir|ez|ons|ées?|és|ions?|ment|ait|aient|eux|euse|ité|ique|able|ages?|ures?|eurs?)$/.test(
        word,
      ) ||
      (previous !== '' && !NAME_FOLLOWS.has(previous.toLowerCase())),
  },
  numbers: {
    locale: 'fr-FR',
    cardinal: toCardinal,
    ordinals: (value) => (value === 1 ? ['premier'] : []),
    otherWords: {
      une: 1,
      'quatre vingt': 80,
      'vingt et une': 21,
      'trente et une': 31,
      septante: 70,
      huitante: 80,
      nonante: 90,
      cents: 100,
      mille: 1e3,
      million: 1e6,
      millions: 1e6,
      milliard: 1e9,
      milliards: 1e9,
    },
    digitsFrom: 10,
    articles: setOf('un une'),
    and: '',
    decimalPoint: setOf('virgule'),
    ranges: setOf('à ou et'),
    months:
      'janvier février mars avril mai juin juillet août septembre octobre novembre décembre'.split(
        ' ',
      ),
    percent: startingWith('pour_cents? pourcents?'),
    units: startingWith(
      '(?:kilo|centi|milli)?(?:mètre|gramme|litre)s? kilos? degrés km kg cm centimes rue avenue boulevard impasse allée quai',
    ),
    currencies: { euro: '€', euros: '€', dollar: '$', dollars: '$' },
    labels: setOf('page chapitre chambre salle version article numéro'),
  },
  addresses: {
    at: setOf('arobase arrobase arobas at'),
    signs: { point: '.', tiret: '-', 'tiret bas': '_', slash: '/', 'barre oblique': '/' },
    doubtfulEndings: setOf('de es me ai eu au ca'),
  },
};
