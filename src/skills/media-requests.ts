// Tells a request for something to play from a press of the player's buttons. Two skills share it, so that they can't disagree.

export interface MediaRequest {
  wish: 'play' | 'pause' | 'resume' | 'next' | 'previous';
  /** These words name what to play. */
  query?: string;
}

const MEDIA =
  'music|songs?|tracks?|tunes?|media|videos?|audio|podcasts?|episodes?|chapters?|playback|player|radio|audio ?books?|albums?|play ?lists?|movie|film|spotify';

export const MEDIA_WORDS = new RegExp(
  `\\b(${MEDIA}|play\\w*|listen\\w*|hear|put|(throw|stick) on|start (up )?some|blast|spin|stream|shuffle|queue|station|fm|pause|unpause|resume|continue|carry on|pick up|skip|next|previous|back|book|mood for|jazz|rock|pop|blues|hip hop|classical|reggae|country|techno|bluegrass|soul|metal|disco|funk|folk|rap|gospel|hits|beats|move on)\\b`,
);

const NAMES_MEDIA = new RegExp(`\\b(${MEDIA}|playing)\\b`);
const GAME =
  /\b(games?(?! of thrones)|chess|checkers|poker|cards|trivia|quiz|solitaire|sudoku|hangman|bingo|blackjack|monopoly|minecraft|tetris|candy crush|fortnite|tic tac toe|20 questions|rock paper|hide and seek|trick|prank|role|dead$|with me|against|football|soccer|tennis|golf|cricket|voicemails?|messages?)\b/;
const NOT_MEDIA =
  /\b(timers?|alarms?|stopwatch|countdown|reminders?|downloads?|jobs?|meetings?|appointments?|lights?|calendar|slides?|page|volume)\b/;
/** The player is controlled at once, and can't seek or edit the library. */
const BEYOND_THE_TOOL =
  /\b(in|for|after|at|by|back|forward|ahead) (\d+|an?|half an) ?(seconds?|minutes?|hours?|am|pm|oclock)\b|\b(seconds|tomorrow at|when i|after this)\b|^(add|save|rate|delete|remove|create|download|buy|make (?:me )?an? (?:\w+ )?play ?list)\b|^(turn|switch) ((on|off) )?(shuffle|repeat)\b|^put .* (to|on|in|into) (my|the) (\w+ )?(play ?list|list|favou?rites)$/;
const QUESTION = /^(what|who|which|when|where|is|are|was|did|does|how(?! about))\b/;

const ASKS_WHAT_PLAYS = /^(?!play\b).*\b(what|who|which)\b.*\bplaying\b/;
/** One unknown word before the request is what the user calls the assistant, or how that was heard. */
const CALLED_NAME =
  /^(?!(?:play|put|turn|(?:de)?activate|start|stop|pause|skip|resume|next|last|previous|press|hit|dont|don't|never|not|i|we|they|you|lets|let's|music|song|radio|what|who|which|when|where|how|did|do|does|is|was|should)\b)\p{L}+,? (?:please |(?:can|could|would) you )?(?=(?:play|put|start|shuffle|pause|resume|skip|next|stop|what|who|which|how|let'?s|i|i'?d|can|may)\b.)/iu;
/** "Let's play" is followed by a game, unless the words show that it is music. */
const INVITES_TO_A_GAME = /^(lets|let us|shall we) play (?!some\b)/;
const NAMES_A_SONG = /\bby \w+|\bthe song\b/;
const FOLLOWING_TRACK = /\bthe (song|track|tune|1) (that comes )?after this( track| song)?$/;
const DISLIKES =
  /\b(hate|dislike|awful|terrible|boring|annoying|sucks|bad|ugh|sick of|tired of|enough of|too many|cant stand|not (a fan|feeling)|dont (like|care))\b.* (next( 1)?|skip|move on|change it|something else|another( 1)?)$/;
/** The user names what to play, and says that it should come next. */
const QUEUED =
  /^(?:next,? (?=play)|after this(?: one| song)?,? (?=play)|make the next (?:song|track) )|(?<!thank (?:u|you),?) (?:(?:to be played )?next|as the next (?:song|track)|after this(?: one| song| track)?)$/i;
/** With none of these, what follows "play" is a title, such as "Get Back" or "The Last Time". */
const POINTS_AT_THE_QUEUE = new RegExp(
  `\\b(${MEDIA}|1|it|this|that|what|where|something|anything|previous|prior|item|list|queue)\\b|^play( the)?( (next|last|another|following|again|on))?$`,
);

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
  /^.*?\b(?:start playing|play|(?:put|throw|turn|switch|stick) on|listen(?:ing)? to|hear|tune(?: in| the radio)? ?to|tune into|(?:queue|cue|fire|pull) up|mood for)\b(?: (?:for )?(?:me|us)\b)?|^(?:start(?: up)?|open|launch|stream|shuffle|blast|spin|resume|continue|put|give me|get me|how about|i (?:want|need|feel like|fancy(?: a bit of)?)|i(?:'d| would) like|let'?s have|(?:can|could) (?:i|we) (?:have|get)|hit me with|(?:switch|change|go)(?: the (?:station|channel|radio))? to|bring up|read(?: me)?)\b/i;
/** What to play comes first in "find Thriller and play it". */
const FINDS_THEN_PLAYS =
  /^(?:find|search(?: for)?|look (?:for|up)|open|go to)(?: me)? (.+) and (?:play|shuffle)(?: it| them| that)?$/i;

/** These requests sound alike to the classifier, so the words decide among them. */
export function readMediaRequest(said: { text: string; words: string }): MediaRequest | undefined {
  const plain = (request: string): string =>
    request.replace(FINDS_THEN_PLAYS, 'play $1').replace(CALLED_NAME, '');
  const [text, words] = [plain(said.text), plain(said.words)];
  // A title may hold any word, as "Blinding Lights" does.
  const mayBeTitle = /^play\b(?!.* (on|off)$)/.test(words);
  if (!mayBeTitle && NOT_MEDIA.test(said.words)) return undefined;
  if (QUESTION.test(words) || ASKS_WHAT_PLAYS.test(words) || isGame(words)) return undefined;
  if (FOLLOWING_TRACK.test(words) || (!mayBeTitle && DISLIKES.test(words))) return { wish: 'next' };
  const unqueued = words.replace(QUEUED, '');
  const isQueued =
    unqueued !== words &&
    unqueued.replace(GENERAL, '').trim() !== '' &&
    /^(play|put on|queue|make the next|next play|after this)|\b(hear|played)\b/.test(words);
  if (BEYOND_THE_TOOL.test(isQueued ? unqueued : words)) return undefined;
  const isTitle = isQueued || (mayBeTitle && !POINTS_AT_THE_QUEUE.test(words));
  const control = isTitle ? undefined : controlIn(words);
  if (control) return { wish: control };
  // "Skip the intro" and "go back three songs" ask for more than one press of a button.
  if (/^(skip|go back|rewind|fast forward|stop)\b/.test(words)) return undefined;
  const query = (isQueued ? text.replace(QUEUED, '') : text)
    .replace(ASKS_TO_PLAY, '')
    .replace(/(?:,? (?:for me|for us|right now|(?<!stop me )now|please))+$/i, '')
    .trim();
  if (ANY_MUSIC.test(query)) return { wish: 'play' };
  const named = /^(put (?!on)|(can|could) (i|we) have )/.test(words)
    ? query.replace(/ on$/i, '')
    : query;
  return { wish: 'play', query: named.replace(/^some /i, '') };
}

function isGame(words: string): boolean {
  if (NAMES_A_SONG.test(words)) return false;
  return GAME.test(words) || (INVITES_TO_A_GAME.test(words) && !NAMES_MEDIA.test(words));
}

function controlIn(words: string): MediaRequest['wish'] | undefined {
  const isGeneral = words.replace(GENERAL, '').trim() === '';
  if (PAUSE.test(words) && !/\b(un|off) pause\b/.test(words)) return 'pause';
  if (/\b(skip (this|it|that)$|next (song|track)\b(?! (by|from|after)))/.test(words)) return 'next';
  if (isGeneral && PREVIOUS.test(words) && !/\bplay ?list|podcast|album\b/.test(words))
    return 'previous';
  if (isGeneral && NEXT.test(words)) return 'next';
  if (STOP.test(words) && NAMES_MEDIA.test(words) && !/\bplay\b/.test(words)) return 'pause';
  return (isGeneral && RESUME.test(words)) || /\boff pause\b/.test(words) ? 'resume' : undefined;
}
