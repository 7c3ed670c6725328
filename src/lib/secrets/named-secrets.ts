// A password has no shape of its own, so it is known by the name that it is given.
import { HIDDEN_KEY } from './keys.ts';

const PASSWORD = /(pass(word|wd|phrase|wort)|(^|[_.-]|require)(pass|psk)|[_.-]pwd?)$/i;
const KEY =
  /(secret|token|credentials?|(^|_)auth|(api|access|secret|private|preshared|app|master|auth|client|account|licen[cs]e|signing|encryption)[_.-]?key(_base)?)$/i;
const NO_SECRET =
  /^(reset|forgot|change|show|hide|enter)|(page|next|continuation|sync|csrf|[be]os|pad|unk)[_.-]?token$|public/i;
const VARIABLE = /^[A-Z][A-Z\d_]*$/;

/**
 * Matches a name, then `=`, `:` or `=>`, then a value in quotes or up to the next space. Part of an
 * address is left alone.
 */
const ASSIGNMENT =
  /(?<![\w.?&])(?<name>[A-Za-z_][\w.-]{0,80})(?<joint>\\?["']?[ \t]{0,20}(?:=>|[=:])[ \t]{0,20})(?=(?<value>"[^"\n]{1,2000}"|'[^'\n]{1,2000}'|[^\s"']{1,2000}))/g;
/** These are other ways of naming a password. The first group of each is what comes before the value. */
const OTHER_FORMS = [
  // These match .netrc, and a line of its own in the settings of msmtp or Redis.
  /(\b(?:machine|login)\s{1,20}\S{1,200}\s{1,20}password\s{1,20})\S+/g,
  /(^[ \t]{0,20}(?:password|requirepass)[ \t]{1,20})\S{4,200}(?=[ \t]*$)/gm,
  // These match a command line.
  /(\s--(?:password|requirepass|token|api-key) )[^\s<$-]\S{3,200}/g,
  /(\bmysql\w{0,10} [^\n]{0,200}?(?<= )-p)\S{3,200}/g,
  /(\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,100}:)[^\s"'$]{3,200}/g,
  // These match PHP, XML and a connection string.
  /(\bdefine\(\s?["']\w{0,60}(?:PASSWORD|KEY|SALT|SECRET|TOKEN)["'],\s?["'])[^"'\n]{4,200}/g,
  /(<[\w:.-]{0,40}(?:password|passphrase|secret|token|api_?key)>)[^<$\n]{4,2000}(?=<\/)/gi,
  /((?:key|name)="[\w:.-]{0,40}(?:password|secret|token|api_?key)"\s{1,20}value=")[^"$\n]{4,2000}/gi,
  /(;\s?(?:password|pwd|accountkey)=)[^;"'\s$]{3,200}/gi,
  // These match a log.
  /([?&](?:access_token|api_?key|client_secret|password)=)[\w.~%+/-]{6,2000}/gi,
  /(\b(?:set-)?cookie: {0,3}[\w.-]{1,60}=)(?=[\w%.+/=-]{12})[^\n"']{12,4000}/gi,
];

/** Matches a reference to a value, in a template or in code. */
const REFERENCE = /^(\$[{(A-Z_a-z][\w{(]*[^$]*$|\{|<|%\w+%$|\[key|[~.]?\/|\*+$|=)/;
const KEYWORD =
  /^(true|false|yes|no|on|off|null|nil|none|undefined|required|optional|str|string|bool|boolean|int|number|any|unknown)\W?$/i;
const PLACEHOLDER = /^(your[-_ ]|x{3,}$|\.\.\.|(pass|password|passwort|changeme)$)|[-_]here$/i;
const EXPRESSION =
  /^\w+\)$|(Array|Buffer)$|^[A-Za-z_][\w.]*([([<]|\?\.)|^[([]|[,;]$|^[A-Za-z_]+(\.[A-Za-z_]+)+$/;

/** Replaces the values in lines such as `DB_PASSWORD=…` and `"api_key": "…"`. */
export function maskNamedSecrets(text: string): string {
  let masked = '';
  let done = 0;
  for (const { 0: lead, index, groups = {} } of text.matchAll(ASSIGNMENT)) {
    const { name = '', joint = '', value = '' } = groups;
    const start = index + lead.length;
    const endsLine = /^[ \t]*(\r?\n|#|$)/.test(text.substring(start + value.length).slice(0, 40));
    // The word may only end a quoted text, as in `locked ? 'with a password' : 'damaged'`.
    const endsSentence = /^["'] /.test(joint) && text[index - 1] === ' ';
    if (start < done || endsSentence || !isSecret(name, joint, value, endsLine)) continue;
    const quote = /^["']/.exec(value)?.[0] ?? '';
    masked += `${text.slice(done, start)}${quote}${HIDDEN_KEY}${quote}`;
    done = start + value.length;
  }
  return OTHER_FORMS.reduce(
    (rest, form) =>
      rest.replace(form, (whole, lead: string) =>
        whole.startsWith('[key', lead.length) ? whole : lead + HIDDEN_KEY,
      ),
    masked + text.slice(done),
  );
}

function isSecret(name: string, joint: string, written: string, endsLine: boolean): boolean {
  const isQuoted = /^["']/.test(written);
  const value = isQuoted ? written.slice(1, -1) : written;
  const isVariable = VARIABLE.test(name) && joint === '=';
  const isPassword = PASSWORD.test(name);
  if (
    NO_SECRET.test(name) ||
    REFERENCE.test(value) ||
    KEYWORD.test(value) ||
    PLACEHOLDER.test(value)
  )
    return false;
  if (!isPassword && !KEY.test(name)) return isVariable && looksRandom(value);
  if (isVariable) return isPassword || value.length >= 6;
  if (isQuoted) return isPassword ? !/password/i.test(value) || /\d/.test(value) : isToken(value);
  if (EXPRESSION.test(value)) return false;
  // In prose and in code, a plain word after the name is seldom its value.
  const isWord = /^[\p{L}_]+[.)]?$/u.test(value);
  if (isPassword) return isWord ? endsLine && !/pass|pw/i.test(value) : value.length >= 4;
  return !isWord && isToken(value);
}

function isToken(value: string): boolean {
  return !/\s/.test(value) && (value.length >= 16 || (value.length >= 8 && /\d/.test(value)));
}

function looksRandom(value: string): boolean {
  return /^[\w+/=-]+$/.test(value) && /(?=[a-z]{0,19}\d)(?=\d{0,19}[a-z])[a-z\d]{20}/i.test(value);
}
