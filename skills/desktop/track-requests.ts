export const CURRENT_TRACK_WORDS =
  /\b(song|track|tune|music|playing|sing\w*|sang|artists?|band|group|station|fm|called|listening|hearing|podcast|episode|performs?|performing|radio|(this|that|it) by)\b/;

/** The player tells only the title and the artist of what it has now. */
export function asksForCurrentTrack(said: string): boolean {
  // A remark may come first, as in "I love this song, who sings it".
  const words = said.replace(
    /^(?!play\b)(?:\w+ )*?(?:like|love|play) (?:this|that|it)\b.*? (?=(?:what|whos?|which)\b)/,
    '',
  );
  const isNow =
    /\b(this|that|it|current\w*|now|playing|listening|hearing|singing|on|their name|the (song|track|artist|singer|band|group|tune)s?( (name|title|called))?$|(song|track|artist) (name|title|info)$)\b/;
  const asksMore =
    /\b(lyrics|year|when|old|mean\w*|about|wrote|written|genre|album|long|next|last|previous|cinema|theaters?|theatres?|tonight|game|match|like|love|hate|rate|save|add)\b|^(play|skip|pause|stop)\b/;
  return isNow.test(words) && !asksMore.test(words.replace(/\b(id|would) like\b/, ''));
}
