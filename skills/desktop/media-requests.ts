import type { Said, Slots } from '../../src/skills/declaration-api.ts';

const MEDIA =
  'music|songs?|tracks?|tunes?|media|videos?|audio|podcasts?|episodes?|chapters?|playback|player|radio|audio ?books?|albums?|play ?lists?|movie|film|spotify';

export const MEDIA_WORDS = new RegExp(
  `\\b(${MEDIA}|play\\w*|listen\\w*|hear|put|(throw|stick) on|blast|spin|stream|shuffle|queue|station|fm|pause|unpause|resume|continue|carry on|pick up|skip|next|previous|back|book|mood for|jazz|rock|pop|blues|hip hop|classical|reggae|hits|beats)\\b`,
);

const NAMES_MEDIA = new RegExp(`\\b(${MEDIA}|playing)\\b`);
const GAME =
  /\b(games?(?! of thrones)|chess|checkers|poker|cards|trivia|quiz|solitaire|sudoku|hangman|bingo|blackjack|monopoly|minecraft|tetris|tic tac toe|20 questions|rock paper|hide and seek|trick|prank|role|dead$|with me|against|football|soccer|tennis|golf|cricket|voicemails?|messages?)\b/;
const NOT_MEDIA =
  /\b(timers?|alarms?|stopwatch|countdown|reminders?|downloads?|jobs?|meetings?|appointments?|lights?|calendar|slides?|page|volume)\b/;
/** The player is controlled at once, and can't seek or edit the library. */
const BEYOND_THE_TOOL =
  /\b(in|for|after|at|by|back|forward|ahead) (\d+|an?|half an) ?(seconds?|minutes?|hours?|am|pm|oclock)\b|\b(seconds|tomorrow at|when i|after this)\b|^(add|save|rate|delete|remove|create|download|buy)\b|^put .* (to|on|in|into) (my|the) (\w+ )?(play ?list|list|favou?rites)$/;
const QUESTION = /^(what|who|which|when|where|is|are|was|did|does|how(?! about))\b/;

const PAUSE = /^(?:(?!play\b)\w+ ){0,5}?(pause|on hold)\b/;
const STOP =
  /^(?:(?!play\b)\w+ ){0,4}?(stop|halt|hold|kill|cut|end|quit|enough|no more|(turn|switch|shut) (\w+ ){0,2}off)\b|^\w+ off$/;
const NEXT = /\b(next|skip|another|different|something else|forward|change|move on|following)\b/;
const PREVIOUS = /\b(previous|prior|last|before|earlier|back(?! on| up))\b/;
const RESUME =
  /\b(resume|un ?pause|continue|carry on|keep|left off|back (on|up)|(press|hit) play|start (\w+ ){1,2}again)\b/;

/** A request made only of these words names nothing in particular to play. */
const GENERAL = new RegExp(
  `\\b(${MEDIA}|play|playing|played|listen|listening|hear|start|put|turn|switch|go|move|jump|take|give|get|bring|press|hit|pick|skip|next|previous|prior|last|before|earlier|back|forward|ahead|following|another|different|else|change|resume|un ?pause|paused|stopped|continue|carry|keep|going|left|off|again|where|from|with|up|on|to|of|in|over|the|a|1|my|me|us|i|id|we|it|this|that|was|were|had|just|now|current|some|something|any|anything|want|wanna|would|like|need|can|let|lets|do|dont|hate|please|item|list|queue|time|for|you|what|im|bored)\\b`,
  'g',
);
const ANY_MUSIC =
  /^(?:(?:some|any|a|a little|a bit of|my|the) )?(?:music|songs?|tunes?|something|anything)?(?: (?:for me|now|on))*$/i;
const ASKS_TO_PLAY =
  /^.*?\b(?:start playing|play|(?:put|throw|turn|switch|stick) on|listen(?:ing)? to|hear|tune(?: in| the radio)? ?to|tune into|(?:queue|cue|fire|pull) up|mood for)\b(?: (?:for )?(?:me|us)\b)?|^(?:start(?: up)?|open|launch|stream|shuffle|blast|spin|resume|continue|put|give me|get me|how about|i (?:want|need|feel like)|i(?:'d| would) like|let'?s have)\b/i;

/** The playback intents sound alike to the classifier, so the words decide among them. */
export function readMediaRequest({
  text,
  words,
}: Said): { intent: string; slots: Slots } | undefined {
  // A title may hold any word, as "Blinding Lights" does.
  const mayBeTitle = /^play\b(?!.* (on|off)$)/.test(words);
  if (!mayBeTitle && NOT_MEDIA.test(words)) return undefined;
  if ([GAME, BEYOND_THE_TOOL, QUESTION].some((kind) => kind.test(words))) return undefined;
  const control = controlIn(words);
  if (control) return { intent: control, slots: {} };
  // "Skip the intro" and "go back three songs" ask for more than one press of a button.
  if (/^(skip|go back|rewind|fast forward|stop)\b/.test(words)) return undefined;
  const query = text
    .replace(ASKS_TO_PLAY, '')
    .replace(/(?:,? (?:for me|for us|right now|now|please))+$/i, '')
    .trim();
  if (ANY_MUSIC.test(query)) return { intent: 'media.play', slots: {} };
  const named = /^put (?!on)/.test(words) ? query.replace(/ on$/i, '') : query;
  return { intent: 'media.play', slots: { query: named.replace(/^some /i, '') } };
}

function controlIn(words: string): string | undefined {
  const isGeneral = words.replace(GENERAL, '').trim() === '';
  if (PAUSE.test(words) && !/\b(un|off) pause\b/.test(words)) return 'media.pause';
  if (/\b(skip (this|it|that)$|next (song|track)\b(?! (by|from|after)))/.test(words))
    return 'media.next';
  if (isGeneral && PREVIOUS.test(words) && !/\bplay ?list|podcast|album\b/.test(words))
    return 'media.previous';
  if (isGeneral && NEXT.test(words)) return 'media.next';
  if (STOP.test(words) && NAMES_MEDIA.test(words) && !/\bplay\b/.test(words)) return 'media.pause';
  return (isGeneral && RESUME.test(words)) || /\boff pause\b/.test(words)
    ? 'media.resume'
    : undefined;
}

export const CURRENT_TRACK_WORDS =
  /\b(song|track|tune|music|playing|sing\w*|sang|artist|band|listening|hearing|podcast|episode|performs?|performing)\b/;

/** The player tells only the title and the artist of what it has now. */
export function asksForCurrentTrack(words: string): boolean {
  const isNow =
    /\b(this|that|it|current\w*|now|playing|listening|hearing|singing|on|the (song|track|artist|singer|band)( (name|title|called))?$|(song|track|artist) (name|title|info)$)\b/;
  const asksMore =
    /\b(lyrics|year|when|old|mean\w*|about|wrote|written|genre|album|long|next|last|previous|cinema|theaters?|theatres?|tonight|game|match|like|love|hate|rate|save|add)\b|^(play|skip|pause|stop)\b/;
  return isNow.test(words) && !asksMore.test(words.replace(/\b(id|would) like\b/, ''));
}
