// Reads the slots of the three list intents from the user's own words.
import type { Said, Slots } from '../../src/skills/declaration-api.ts';
import { SHOPPING, TO_DO } from './names.ts';
import { POSITION, positionIn } from './positions.ts';
import { itemsIn } from './spoken-items.ts';

/** The words that name the list are replaced by this mark, which keeps the patterns below short. */
const LIST = '§';

const OWNER = '(?:my|the|our|a|an|one|this|that|your)';
const NOT_A_NAME = `(?:${OWNER}|to|on|onto|in|into|from|off|of|for|and|is|are|do|does|i|me|you|what|what's|whats|which|how|many|all|any|out|up|add|put|read|show|tell|open|check|create|make|start|delete|remove|clear|empty|erase|edit|update|who|list)`;
const NAME_WORD = `(?!${NOT_A_NAME} )[\\p{L}\\d][\\p{L}\\d'-]*`;
const MENTION = new RegExp(
  `(?<=^| )(?:${OWNER} )?(?<name>(?:${NAME_WORD} ){0,3})(?:check|(?<wish>wish))?list\\b(?!s)`,
  'giu',
);
const BARE_MENTION =
  /\b(?:my|the|our) (?<name>to-do|task|groceries|shopping)s?(?=$| for )|(?<=^|\b(?:to|on|from|off) )(?<name>to-do|groceries|shopping)s?$/gi;
const NAME_AFTER =
  /^,? (?:(?:and )?(?:call|name) it|called|named|titled|for|of) (?:my |the |our )?(?<name>.+?)(?= with | and add |$)/i;
const FILLER =
  /\b(?:brand new|new|fresh|blank|whole|entire|current|complete|full|old|existing|another|latest|today's|todays)\b ?/gi;
const TODAY =
  /,? (?:for )?(?:today|tonight|right now|now|at the moment|currently|so far|for me|again|aloud|out loud|please)\b/gi;
const OTHER_KINDS =
  /\b(?:play ?lists?|(?:mailing|e-?mail|contacts?|friends?|block(?:ed)?|black|white|wait(?:ing)?|spam|alarms?|reminders?|songs?|music|track|price|wine|linked|python|bullet(?:ed)?|numbered|process|file|events?) list|list of (?:my |all )?(?:contacts|alarms|reminders|timers|files|songs|events|e-?mails|appointments)|calendar|this (?:song|track))\b/i;

interface Request {
  /** It holds the mark where the list was named. */
  rest: string;
  list: string | undefined;
}

function withoutList({ text }: Said): Request | undefined {
  if (OTHER_KINDS.test(text) || text.includes(LIST)) return undefined;
  const words = text
    .replace(/\blist of (?=(?:all )?(?:my )?lists)/i, '')
    .replace(
      /\b(?:things )?(?:to|two|2)[ -]?do(?:'?s)?(?= list)|(?<=\b(?:my|the|our|a|any) )to do(?:'?s)?\b|\bto-?do(?:'?s)?\b/gi,
      TO_DO,
    )
    .replace(/\bto buy list|\b(?:grocery|shopping) items$/gi, 'shopping list')
    .replace(/(?<=\bmy )things to do$/i, 'to-do list')
    .replace(/(?<=^add to )groceries(?! list)/i, 'shopping list')
    .replace(
      /(?<=\blist) (?:that |which )?i (?:have |just )?(?:made|created|wrote)(?: today)?$/i,
      '',
    )
    .replace(
      /(?<=\blist),? (?:as |because )?i (?:don'?t|do not|no longer) need it(?: any ?more)?$/i,
      '',
    )
    .replace(
      /(?<=\blist) and (?:tell me what(?:'s| is) (?:on|in) it|read it(?: out| to me)?)$/i,
      '',
    )
    .replace(
      /^(?:i (?:want|need|would like|have) to(?!.* (?:add|put|stick|pop) (?:it|that|them)\b)|i'd like to|i wanna|let's|lets|help me|(?:can|could|may) (?:i|we)|let me) (?:please )?/i,
      '',
    )
    .replace(/\b(\w+) please\b/gi, '$1');
  // "List" is a verb at the start of "list what is on my list".
  const named = [...words.matchAll(MENTION)].filter(
    (match) => match[0].toLowerCase() !== 'list' || match.index > 0 || words.length === 4,
  );
  const [mention, second] = named.length > 0 ? named : [...words.matchAll(BARE_MENTION)];
  if (second) return undefined;
  if (!mention) return { rest: words, list: undefined };
  const { name = '', wish = '' } = mention.groups ?? {};
  const before = (name + wish).replace(FILLER, '').trim();
  let after = words.slice(mention.index + mention[0].length);
  const later = NAME_AFTER.exec(after.replace(TODAY, ''));
  // In "my shopping list for the week", the first name is the one that counts.
  const isRenamed = before === '' || /^,? (?:and|call|name|titled)/i.test(after);
  if (later) after = after.replace(TODAY, '').slice(later[0].length);
  const list = (later && isRenamed ? later.groups?.name : before) ?? '';
  if (list.split(' ').length > 5) return undefined;
  return {
    rest: words.slice(0, mention.index) + LIST + after,
    list:
      list
        .replace(/^things to do\b.*/i, TO_DO)
        .replace(/^things to buy\b.*/i, SHOPPING)
        .toLowerCase() || undefined,
  };
}

/** Gives what the first matching pattern captured. Each must match all of the words. */
function firstMatch(patterns: RegExp[], words: string): { items?: string } | undefined {
  const match = patterns.map((pattern) => pattern.exec(words)).find(Boolean);
  return match ? { items: match.groups?.items } : undefined;
}

const whole = (...patterns: string[]): RegExp[] =>
  patterns.map((pattern) => new RegExp(`^(?:${pattern})$`, 'i'));

const ITEMS = `(?<items>[^${LIST}]+?)`;
const END = '(?:,? (?:for me|too|as well|also|now|again|today|for (?:today|later|tomorrow)))*';
const ADD =
  '(?:add|ad|put|place|include|insert|append|enter|stick|pop|throw|chuck|write|jot|note|save|need|(?:i|we) (?:need|want))(?: down| in| on)?';
const ONTO = '(?:down |back )?(?:to the (?:end|bottom) of|on to|onto|into|to|on|in|at|for|under)';
const OUT_OF =
  "(?:(?:we|i)(?:'re|'m|'ve| are| am| have)? (?:all |nearly |almost |just )?(?:(?:run|ran|running) )?(?:out of|low on)|(?:we|i) need(?: to (?:buy|get))?(?! to )|(?:(?:ran|run|running) )?(?:out of|low on)|(?:there(?:'s| is| are) )?no more|there(?:'s| is| are) no|(?:we|i)(?:'ve| have)? (?:just )?(?:used up|used the last of|finished|have no))";
const REMEMBER = "(?:(?:remember|don't forget|do not forget|make sure|be sure) (?:to|you) )?";

const RUNNING_OUT = whole(
  `${OUT_OF} ${ITEMS}(?: left)?[,;]? (?:so |and )?(?:can you )?${ADD} (?:it|that|them|some|those|more)(?: ${ONTO} ${LIST})?${END}`,
  `${ITEMS} (?:(?:is|are) (?:almost |nearly |all )?(?:running low|running out|low|finished|gone|empty|over)|(?:has |have )?(?:run|ran) out)[,;]? (?:so |and )?${ADD} (?:it|that|them|some|more) ${ONTO} ${LIST}${END}`,
);
const ADDING = whole(
  `(?:(?:i|we) (?:(?:need|have|want) to|must|should)|remember to|remind me (?:to|about|of)) ${ITEMS}[,;]? (?:so |and |by )?(?:${ADD}|adding|putting) (?:it|that|them) ${ONTO} ${LIST}${END}`,
  `(?:is|are|do (?:i|we) have|(?:check|see) (?:if|whether)) ${ITEMS}(?: is| are)?(?: already)? (?:on|in) ${LIST}(?: already| yet)?[,;?]? (?:and )?if (?:not|it (?:isn't|is not)|it's not|they aren't),? (?:then )?(?:can you )?${ADD}(?: (?:it|them|some))?(?: on| there)?`,
  `(?:remind me to ${ADD}|remind me (?:to|about|of)(?! (?:take|remove|delete|cross|check|look|read|see)\\b)) ${ITEMS} ${ONTO} ${LIST}${END}`,
  `(?:(?:on|in) ${LIST},? remind me|remind me (?:on|in) ${LIST}|${ADD} a reminder ${ONTO} ${LIST}) (?:to|about|of) ${ITEMS}`,
  `${ADD} a reminder (?:to|about|for) ${ITEMS} ${ONTO} ${LIST}`,
  `(?:i|we) (?:need|want) ${ITEMS} (?:to be )?(?:added|put) ${ONTO} ${LIST}`,
  `(?:make sure|ensure) (?:that )?(?:i|we) have ${ITEMS} ${ONTO} ${LIST}`,
  `(?<items>new item) ${ONTO} ${LIST}`,
  `${REMEMBER}${ADD}(?: ${ITEMS})?? ${ONTO} ${LIST}${END}`,
  `${ADD} ${ONTO} ${LIST}[,:]? ${ITEMS}`,
  `(?:(?:on|to|in|for|open|update|edit) )?${LIST}[,:]? (?:and |to )?${ADD}(?: ${ITEMS})??(?: (?:to|on) it)?`,
  `update ${LIST}(?: (?:with|by adding|to include) ${ITEMS})?`,
  `${LIST} (?:needs|should (?:have|include)) ${ITEMS}(?: (?:added|on it|in it))?`,
  `(?:i (?:need|want) |make sure )?${ITEMS} (?:(?:needs? to|should|has to|must|can) (?:go|be(?: added| put)?)|(?:to be )?added|goes|add) ${ONTO} ${LIST}`,
  `(?:make sure|ensure) (?:that )?${ITEMS} (?:is|are) ${ONTO} ${LIST}`,
  `${ADD} (?<items>(?:an? )?(?:new )?(?:item|task))`,
  `(?:add|new) ${LIST}(?: item| entry)[,:]?(?: ${ITEMS})?`,
);
/** With no verb, as in "milk on the list", only a few words that ask for nothing else can be an item. */
const ADDING_WITH_NO_VERB = whole(
  `(?!.*\\b(?:is|are|was|were|what|whats|who|which|how|do|did|have|not|no|anything|items|things|next|first|last|read|show|tell|see|list|check|find|go|remove|delete|erase|clear|cancel|drop|take|move|rid|tick|cross|mark|strike|scratch|swap|change)\\b)(?<items>[^ ${LIST}]+(?: [^ ${LIST}]+){0,2}) (?:to|on|onto) ${LIST}`,
);
const STARTING = whole(
  `(?:(?:create|make|start|begin|set up|setup|build|prepare|generate|draw up|put together|write|add|i need|i want|i'd like)(?: me| up)?) ${LIST}(?:,? (?:with|and add) ${ITEMS}(?: (?:on|in|to) it)?)?${END}`,
);

/** Adding skips what is already there, so these endings change nothing. */
const NEEDLESS_ENDING = new RegExp(
  `(?<=${LIST}),? (?:if (?:(?:it|that|they)(?:'s|'re| is| are)? ?(?:not|n't)|not)(?: already| yet)?(?: (?:on |in )?(?:there|it)| on| listed)?(?: already| yet)?|(?:to|and) remind me|so (?:that )?i (?:remember|don't forget))$`,
  'i',
);
const REASON = new RegExp(
  `^(?:(?:i|we|my|the|it|there)\\b[^${LIST}]+?(?:,(?: so)?| so)|(?:${OUT_OF}|(?:i|we) (?:already |just )?(?:bought|got)) [^${LIST}]+?(?<! to| not|n't| and| i| we)) (?:can you |you can )?(?=(?:add|put|take|remove|delete|cross|tick) (?!(?:it|that|them|some|more|those)(?: on| to| off| from| out|$)))`,
  'i',
);

/** In "I'm baking, so add flour to the list", the command is complete without its reason. */
const commandIn = (rest: string): string => rest.replace(REASON, '').replace(NEEDLESS_ENDING, '');

export function readAdd(said: Said): Slots | undefined {
  const request = withoutList(said);
  if (!request) return undefined;
  const { list } = request;
  const rest = commandIn(request.rest);
  const isNew =
    /\b(?:new|fresh|blank|another)\b/i.test(said.text) &&
    whole(`(?:open |give me )?${LIST}`)[0]?.test(rest);
  const started = isNew ? {} : firstMatch(STARTING, rest);
  const needed = firstMatch(RUNNING_OUT, rest);
  const found = started ?? needed ?? firstMatch([...ADDING, ...ADDING_WITH_NO_VERB], rest);
  const items = found && itemsIn(found.items?.replace(/^to /i, '') ?? '');
  if (!items || items.some((item) => /\bremind me\b/i.test(item))) return undefined;
  // "Make a list of the tallest mountains" asks for its content too.
  if (
    started &&
    !/\bnew\b/i.test(said.text) &&
    /\blist of (?!(?:things|stuff|items|supplies|groceries|chores|tasks|errands)\b)/i.test(
      said.text,
    )
  )
    return undefined;
  return {
    list: list ?? (needed ? SHOPPING : undefined),
    items: items.length > 0 ? items : undefined,
    action: started && 'start',
  };
}

const TICK = '(?:cross|tick|check|strike|scratch|mark)';
const REMOVE =
  '(?:remove|delete|erase|drop|take|get rid of|cancel|clear|cut|knock|scrap|eliminate|wipe|discard|trash|pull|get|exclude|omit|strike out|throw)';
const FROM = '(?:off of|off from|out of|out from|away from|from|form|off|of|on|in)';
const NO_NEED =
  "(?:(?:i|we)(?:'ve| have)? (?:already |just )?(?:got|bought|have|did|finished|picked up)|(?:i|we) (?:no longer|don't) need(?: to)?)";
const EVERYTHING =
  '(?:everything|all|it all|(?:all (?:of )?)?(?:the |my )?(?:items|things|entries|tasks|contents)|every (?:item|task))';
const TICKED =
  '(?:all )?(?:the |my )?(?:ticked|checked|crossed|completed|finished|done)(?: off| out)?(?: items| things| tasks| ones)?';

const REMOVALS: [action: string, patterns: RegExp[]][] = [
  ['tidy', whole(`${REMOVE} ${TICKED} ${FROM} ${LIST}${END}`)],
  [
    'clear',
    whole(
      `(?:clear|empty|wipe|reset|clean|blank|nuke)(?: out| off)? ${LIST}(?: out| clean| completely)?${END}`,
      `(?:${REMOVE}|empty)(?: out| off)? ${EVERYTHING} ${FROM} ${LIST}${END}`,
      `start ${LIST} (?:over|afresh|from scratch)`,
      `make ${LIST} (?:blank|empty)`,
      `${LIST},? (?:clear|empty)(?: it)?`,
    ),
  ],
  [
    'delete',
    whole(
      `(?:remove|delete|erase|drop|get rid of|cancel|scrap|discard|trash|bin|destroy|eliminate|ditch|dump|kill|take (?:away|out|off)|throw (?:away|out)) ${LIST}(?: completely| altogether| (?:that )?i (?:just )?made)?${END}`,
      `throw ${LIST} (?:away|out)`,
      `(?:(?:i'm|i am|we're) (?:done|finished) with )?${LIST},? (?:delete|remove)(?: it)?`,
    ),
  ],
  [
    'tick',
    whole(
      `${TICK} (?:off|out) ${ITEMS}(?: ${FROM} ${LIST})?${END}`,
      `${TICK} ${ITEMS} (?:off|out)(?: (?:${FROM} )?${LIST})?${END}`,
      `(?:cross|tick|strike|scratch) ${ITEMS} ${FROM} ${LIST}${END}`,
      `mark ${ITEMS} (?:as )?(?:done|completed?|finished|bought)(?: ${FROM} ${LIST})?${END}`,
      `mark ${ITEMS} ${FROM} ${LIST} (?:as )?(?:done|completed?|finished|bought)`,
      `${NO_NEED} ${ITEMS}(?: any ?more)?[,;]? (?:so |and )?${TICK} (?:it|that|them) (?:off|out)(?: (?:${FROM} )?${LIST})?`,
    ),
  ],
  [
    'remove',
    whole(
      `${NO_NEED} ${ITEMS}(?: any ?more)?[,;]? (?:so |and )?${REMOVE} (?:it|that|them) ${FROM} ${LIST}${END}`,
      `${ITEMS} (?:is|are) (?:done|finished|sorted|bought|cancell?ed)[,;]? (?:so |and )?${REMOVE} (?:it|that|them) ${FROM} ${LIST}${END}`,
      `${REMOVE}(?: off| out| away)?(?: ${ITEMS})?? ${FROM} ${LIST}${END}`,
      `${REMOVE} ${FROM} ${LIST}[,:]? ${ITEMS}`,
      `(?:(?:from|on|in|open) )?${LIST}[,:]? (?:and )?${REMOVE}(?: off| out)? ${ITEMS}(?: off| out)?`,
      `(?:i (?:want|need) )?${ITEMS} (?:(?:can|should|needs? to) (?:come|be (?:removed|taken|deleted))|removed|taken|deleted|remove) ${FROM} ${LIST}`,
      `(?:i|we) (?:no longer|don'?t|do not) (?:need|want) ${ITEMS} (?:on|in) ${LIST}(?: any ?more)?`,
      `(?:remove|delete) (?<items>(?:an? |one )?item|item (?:number )?\\w+)`,
    ),
  ],
];

/** "It" names no item, so Jarvis asks which one. */
function itemsToRemove(words: string): string[] | undefined {
  if (positionIn(words) !== undefined) return [words.toLowerCase()];
  return /^(?:it|that|them|those)$/i.test(words) ? [] : itemsIn(words);
}

export function readRemove(said: Said): Slots | undefined {
  const request = withoutList(said);
  if (!request) return undefined;
  // "Check out" is far more often about something else.
  if (/^check (?:.* )?out\b/i.test(request.rest)) return undefined;
  for (const [action, patterns] of REMOVALS) {
    const found = firstMatch(patterns, commandIn(request.rest));
    if (!found) continue;
    const items = itemsToRemove(found.items ?? '');
    return items && { list: request.list, items: items.length > 0 ? items : undefined, action };
  }
  return undefined;
}

const ON = '(?:already |still |written |listed )?(?:on|in|to|onto)';
const ASKING_FOR_ITEM = whole(
  `did i (?:tell|ask) you to (?:put|add) ${ITEMS} ${ON} ${LIST}`,
  `(?:is|are)(?: there)? ${ITEMS}(?: something| an item)? ${ON} ${LIST}(?: already| yet)?`,
  `(?:do|did|have) (?:i|we|you) (?:already |still )?(?:have|got|put|add|added|include|remember to (?:add|put)|write) ${ITEMS} ${ON} ${LIST}(?: already| yet)?`,
  `(?:check|see|tell me|let me know|know|look) (?:to see )?(?:if|whether) (?:(?:i|we) (?:have|put|added) |there(?:'s| is| are) )?${ITEMS} (?:is |are )?${ON} ${LIST}`,
  `does ${LIST} (?:have|include|contain) ${ITEMS}(?: (?:on|in) it)?`,
);
const IMPLIED: [list: string, patterns: RegExp[]][] = [
  [
    SHOPPING,
    whole(
      '(?:(?:tell|show) me )?what(?: else| groceries| things| items)? (?:(?:do|did) )?(?:i|we) (?:still )?(?:need|have|want) (?:to (?:buy|shop for)|(?:to (?:buy|get|pick up) )?(?:from|at) the (?:grocery store|store|shops?|supermarket))',
      "what(?:'s| is) (?:left|there) to buy",
      'what groceries do (?:i|we) need',
    ),
  ],
  [
    TO_DO,
    whole(
      '(?:(?:tell|show) me )?what(?: else| tasks| chores| things)? (?:(?:do|have) )?(?:i|we) (?:still )?(?:have|need|got)(?: left)? to (?:do|get done)',
      "what(?:'s| is) (?:still )?left to do",
      'what (?:tasks|chores) (?:do i have|are left)(?: left)?',
    ),
  ],
];
/** A request to read a list is made of these words alone. Any other word asks for something more. */
const READING_WORDS = new Set(
  `${LIST} what what's whats which is are was there on in of from off to for at do does did i i've we you have has got put added written down
  read show tell give say list lists open display view see hear check review recite repeat bring pull go run look know let remind speak find get
  me us my our the a all any anything everything every else still left remaining out up back through over about how many much long it empty
  item items thing things stuff entries task tasks contents content contain contains names name made make created saved available
  current currently exist keep keeping like looks need want can and that listed buy done finished active different
  there's something nothing if whether blank fetch load access screen would could be should latest
  present with jobs chores errands rundown summary details whole entire full complete each included stored kept noted number total count
  provide describe inform were had some pending outstanding mentioned am having where loud please those these far so now`.split(
    /\s+/,
  ),
);

const ASKING_FOR_POSITION = whole(
  `(?:(?:what|which)(?:'?s| is)|(?:read|tell|give|show|say)(?: me| out)?)? ?(?<items>${POSITION}) (?:on|in|of|from) ${LIST}`,
  `what(?:'?s| is| comes) (?:up )?(?<items>next|first|last) (?:on|in) ${LIST}`,
  `(?<items>next) (?:on|in) ${LIST}`,
);

export function readRead(said: Said): Slots | undefined {
  const text = said.text.replace(
    /^(?:check|search) (.*list) for (?!today|tomorrow|me$)(.+)/i,
    'is $2 on $1',
  );
  const request = withoutList({ ...said, text });
  if (!request) return undefined;
  const rest = request.rest.replace(TODAY, '').replaceAll(',', '');
  const implied = IMPLIED.find(([, patterns]) => firstMatch(patterns, rest));
  if (implied) return { list: implied[0] };
  const { list } = request;
  const position = firstMatch(ASKING_FOR_POSITION, rest)?.items?.toLowerCase();
  if (position)
    return { list, items: [position.includes(' ') ? position : `the ${position} item`] };
  const words = rest.toLowerCase().split(' ');
  const isChange =
    /^(?:make|put(?! up| .* on (?:the )?screen)|empty|remind me to|get .* off|check .*off)\b/i.test(
      rest,
    ) || /\bnew\b/i.test(said.text);
  if (
    !isChange &&
    words.every((word) => READING_WORDS.has(word) || /^(?:shopping|to-do|grocery)$/.test(word))
  ) {
    if (words.includes('lists')) return { action: 'names' };
    // "Give me a list of rivers" is not about a list that the user keeps.
    return words.includes(LIST) &&
      !/\b(?:a|the) list of (?!things to|groceries)|^what(?:'s| is) an? /i.test(said.text)
      ? { list }
      : undefined;
  }
  const items = itemsIn(firstMatch(ASKING_FOR_ITEM, rest)?.items ?? '');
  return items?.length ? { list, items } : undefined;
}

/** Reads the answer to "Which list?". */
export function listInAnswer(answer: Said): Slots | undefined {
  const text = answer.text.replace(/^(?:call it|name it|it's|its) /i, '').replace(/ one$/i, '');
  const list = /\blist\b/i.test(text)
    ? withoutList({ ...answer, text })?.list
    : text.replace(/^(?:my|the|our) /i, '').toLowerCase();
  return list && /^(?!i |all\b|yes\b)[\p{L}\d'-]+(?: [\p{L}\d'-]+){0,3}$/u.test(list)
    ? { list }
    : undefined;
}

/** Reads the answer to "What shall I add?" or "What shall I take off?". */
export function itemsInAnswer({ text }: Said): Slots | undefined {
  const items = itemsIn(text.replace(/^(?:add|put|remove|delete|take off) /i, ''));
  return items?.length && !/^(?:nothing|none|yes)$/i.test(text) ? { items } : undefined;
}
