/** What Python, Go, Java and Rust write differently, since their servers send their own patterns. */
const FOREIGN: Record<string, string> = {
  "\\A": "(?<![^])",
  "\\Z": "(?![^])",
  "\\z": "(?![^])",
  "(?P<": "(?<",
  "{,": "{0,",
};

const POSIX_CLASSES: Record<string, string> = {
  "[:alnum:]": "A-Za-z0-9",
  "[:alpha:]": "A-Za-z",
  "[:ascii:]": "\\x00-\\x7f",
  "[:blank:]": " \\t",
  "[:cntrl:]": "\\x00-\\x1f\\x7f",
  "[:digit:]": "0-9",
  "[:graph:]": "!-~",
  "[:lower:]": "a-z",
  "[:print:]": " -~",
  "[:punct:]": "!-/:-@\\[-`{-~",
  "[:space:]": " \\t-\\r",
  "[:upper:]": "A-Z",
  "[:word:]": "A-Za-z0-9_",
  "[:xdigit:]": "0-9A-Fa-f",
};

const ESCAPE = /\\[pP](?:[A-Z]|\{\w+\})|\\x\{[\da-fA-F]+\}|\\U[\dA-Fa-f]{8}|\\./s;
/** Elsewhere, a `]` that comes first in a class is a member of it. JavaScript's own `[^]` is left alone. */
const CLASS = /\[(?:\^\](?=\])|\](?=(?:\\.|[^[\]\\])*\]))?(?:\[:[a-z]+:\]|\\.|[^\]\\])*\]?/s;
const TOKEN = anyOf(/\\Q.*?(?:\\E|$)/s, ESCAPE, /\(\?P<|\(\?P=\w+\)|\{,(?=\d+\})/, CLASS);
/** Beside a set, as in `[\w-.]`, a dash stands for itself. */
const CLASS_TOKEN = anyOf(
  /(?<!^)\[:[a-z]+:\]|(?<=^\[\^?)\](?!$)|-(?=\\[wdspWDSP])/,
  /\\[wdsWDS]-|\\[pP](?:[A-Z]|\{[\w=]+\})-/,
  ESCAPE,
);

function anyOf(...alternatives: RegExp[]): RegExp {
  return new RegExp(alternatives.map(({ source }) => source).join("|"), "gs");
}

/**
 * A schema's pattern as a regular expression, or undefined if it is none. Unicode mode comes first, because `\p{L}`
 * needs it, with the needless escapes that it forbids, such as `\:`, spelt another way.
 */
export function toRegExp(pattern: string): RegExp | undefined {
  const [prefix = "", anchor = "", flags = ""] = /^(\^?)\(\?([ims]+)\)/.exec(pattern) ?? [];
  const source = anchor + pattern.slice(prefix.length).replace(TOKEN, respell);
  // Without Unicode mode, `\p{L}` would silently mean the text "p{L}".
  return compile(source, `${flags}u`) ?? (/\\[pPu]\{/.test(source) ? undefined : compile(source, flags));
}

function compile(source: string, flags: string): RegExp | undefined {
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

function respell(token: string): string {
  if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
  if (token.startsWith("\\Q")) return token.replace(/^\\Q|\\E$/g, "").replace(/[!-/:-@[-`{-~]/g, hexEscape);
  if (token.startsWith("[")) return token.replace(CLASS_TOKEN, respellInClass);
  const members = posixMembers(token);
  return members ? `[${members}]` : (FOREIGN[token] ?? respellEscape(token));
}

function respellInClass(token: string): string {
  if (token === "-" || token === "]") return hexEscape(token);
  if (token.length > 2 && token.endsWith("-")) return respellInClass(token.slice(0, -1)) + hexEscape("-");
  return POSIX_CLASSES[token] ?? posixMembers(token) ?? respellEscape(token);
}

/** Java writes `[:alnum:]` as `\p{Alnum}`. The names that JavaScript has too keep its meaning. */
function posixMembers(token: string): string | undefined {
  const members = token.startsWith("\\p{") ? POSIX_CLASSES[`[:${token.slice(3, -1).toLowerCase()}:]`] : undefined;
  return members && !compile(token, "u") ? members : undefined;
}

function respellEscape(token: string): string {
  if (/^\\[xU]./.test(token)) return `\\u{${token.slice(2).replace(/[{}]/g, "")}}`;
  if (/^\\[pP]./.test(token)) {
    // Other engines take a script by its bare name, as in `\p{Han}`.
    const name = token.slice(2).replace(/^\{(?:Is)?|\}$/g, "");
    return `${token.slice(0, 2)}{${compile(`\\p{${name}}`, "u") ? "" : "sc="}${name}}`;
  }
  if (token.charCodeAt(1) > 0x7f) return token.slice(1);
  return /^\\[ !"#%&',:;<=>@_`~-]$/.test(token) ? hexEscape(token.slice(1)) : token;
}

function hexEscape(char: string): string {
  return `\\x${char.charCodeAt(0).toString(16)}`;
}
