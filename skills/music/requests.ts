import { readMediaRequest, type Said, type Slots } from '../../src/skills/declaration-api.ts';

/** A bare name, a title with its artist, or a wish may ask for music with no word for it. */
export const PLAY_HINTS =
  /^\S+( \S+){0,2}$|\b(by|some|something|anything|bit of|a little|fancy|feel like|(turn|switch) (on|to)|channel|read)\b/;

const SERVICES =
  'spotify|you ?tube|pandora|sound ?cloud|apple music|itunes|deezer|tidal|qobuz|bandcamp|amazon|audible|iheart ?(?:radio)?|tune ?in|sirius(?: ?xm)?|google (?:play|music)|gaana|(?:jio ?)?saavn|netflix|plex|jellyfin';
/** These name something that is in no music folder, whatever else is said. */
const ELSEWHERE = new RegExp(
  `\\b(?:(?:on|from|in|with|using|through|via|open|launch|start|to|my) (?:the |my )?(?:${SERVICES})|podcasts?|audio ?books?|(?:radio )?stations?$|on the radio)\\b|^(?:${SERVICES})\\b`,
  'i',
);
/** So do these, unless an artist follows, as in "Radio Ga Ga by Queen". */
const OTHER_MEDIA =
  /\b(?:radio|stations?|channel|fm|bbc|npr|\d{2,3}(?:\.| point )\d|episodes?|chapters?|books?|stor(?:y|ies)|news|headlines|videos?|movies?|films?|trailer|(?:morning|breakfast|talk|tv) show)\b/i;
/** One tunes in to a station, and reads or goes on with a book. */
const OTHER_VERBS = /^(?:tune|read|resume|continue|carry on|restart)\b/i;
/** Tags don't say what is relaxing or a favourite, or what "that" means, but a model may work it out. */
const NEEDS_JUDGEMENT = new RegExp(
  [
    /^(?:it|that|this|them|those|these)(?: (?:one|song|track|album))?(?: again)?$|^(?:that|the) (?:song|one) (?:that|from|about|where|which)\b/,
    /^(?:something|anything) (?!by\b|from\b)|\b(?:music|songs?|tunes?) (?:for|to|like|about|that)\b|\bsimilar to\b/,
    /\b(?:relaxing|upbeat|calm(?:ing)?|happy|sad|romantic|mellow|energetic|soothing|chill|cheerful|funky|good|nice|new|old|popular|quiet) (?:\w+ )?(?:music|songs?|tunes?)$/,
    /\b(?:favou?rites?|liked|top rated|most played|recent(?:ly)?|usual)\b(?!.* (?:by|things)\b)|^my (?:last |latest |top )?play ?list$/,
    /\b(?:latest|newest|new|first|last|debut|random) (?:[\w']+ ){0,3}(?:album|single|record)\b/,
    /^~?\/|\.[a-z][a-z\d]{2,3}$|:\/\/|\b(?:downloads|desktop)\b|\b(?:in|on|with) (?:vlc|rhythmbox|mpv)$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

function sourceIn(words: string): string | undefined {
  const found = ELSEWHERE.exec(words) ?? (/ by \w/i.test(words) ? null : OTHER_MEDIA.exec(words));
  return found?.[0];
}

/** `source` is filled where only the words around the query show that it is for something else, as in "open Spotify and play Adele". */
export function readPlayRequest(said: Said): Slots | undefined {
  const request = readMediaRequest(said);
  if (request?.wish !== 'play') return undefined;
  const { query } = request;
  const source = sourceIn(query ?? '')
    ? undefined
    : (sourceIn(said.text) ?? OTHER_VERBS.exec(said.text)?.[0]);
  return { ...(query && { query }), ...(source && { source }) };
}

export function isForTheLibrary({ query = '', source }: Slots): boolean {
  return !source && !sourceIn(String(query)) && !NEEDS_JUDGEMENT.test(String(query));
}
