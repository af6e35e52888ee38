import type { ServerConfig } from "../config/server-config.ts";

const HIDDEN = "[secret]";
/** Shorter values occur by chance. */
const MIN_LENGTH = 8;
const CREDENTIAL_NAME = /authorization|token|secret|passw|cookie|credential|signature|(^|[-_]|api)(key|auth|pat)$/i;
const MAX_LEARNED = 32;

/** Long, with letters and digits, and neither a path nor a list. */
function looksRandom(value: string): boolean {
  return /^[\w.~+=-]{20,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);
}

export function isCredential(name: string, value: string): boolean {
  // GOOGLE_APPLICATION_CREDENTIALS and its like name a file.
  return CREDENTIAL_NAME.test(name) && !/^([a-z]:\\|~?\/[\w.-]+\/)/i.test(value);
}

/** What we give one server, and must take out of whatever it says. */
export class Secrets {
  readonly #credentials = new Set<string>();
  /** Other header values, such as a tenant's name. Hiding them in replies would corrupt data. */
  readonly #private = new Set<string>();
  readonly #configured: number;

  constructor({ target }: ServerConfig) {
    if (target.type === "stdio") {
      for (const [name, value] of Object.entries(target.env)) {
        if (isCredential(name, value)) this.#addCredential(value);
        for (const [, token] of value.matchAll(/\b(?:Bearer|Basic) ([\w.~+/=-]+)/g))
          this.#addCredential(token as string);
        this.#addCredential(URL.parse(value)?.password ?? "");
      }
    } else {
      const url = new URL(target.url);
      for (const [name, value] of [...Object.entries(target.headers), ...url.searchParams]) this.#add(name, value);
      for (const segment of url.pathname.split("/")) if (looksRandom(segment)) this.#private.add(segment);
      this.#addCredential(target.oauth.clientSecret ?? "");
    }
    this.#configured = this.#credentials.size;
  }

  /** For a header that is known only when a request is sent, such as a refreshed token. */
  learn(name: string, value: string): void {
    this.#add(name, value);
    for (const old of [...this.#credentials].slice(this.#configured, -MAX_LEARNED)) this.#credentials.delete(old);
  }

  /** For errors and logs. */
  fromMessage(text: string): string {
    return without(text, [...this.#credentials, ...this.#private]);
  }

  /** For replies and tool lists. It gives the same object if there is nothing to hide. */
  fromData<Value>(value: Value): Value {
    if (this.#credentials.size === 0) return value;
    const json = JSON.stringify(value);
    const found = [...this.#credentials].filter((secret) => json.includes(JSON.stringify(secret).slice(1, -1)));
    if (found.length === 0) return value;
    return JSON.parse(json, (_key, item) => (typeof item === "string" ? without(item, found) : item));
  }

  #add(name: string, value: string): void {
    if (isCredential(name, value) || looksRandom(value)) this.#addCredential(value);
    else if (value.length >= MIN_LENGTH) this.#private.add(value);
  }

  #addCredential(value: string): void {
    const bare = value.replace(/^(Bearer|Basic|Token) +/i, "");
    if (bare.length >= MIN_LENGTH) this.#credentials.add(bare);
  }
}

function without(text: string, secrets: readonly string[]): string {
  return secrets
    .toSorted((a, b) => b.length - a.length)
    .reduce((left, secret) => left.replaceAll(secret, HIDDEN), text);
}
