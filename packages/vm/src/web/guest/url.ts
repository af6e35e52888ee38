import { URL_PARTS, type UrlParts } from "../url-parts.ts";
import type { Shim } from "./bridge.ts";

type Pair = [name: string, value: string];

const text = (value: unknown): string => String(value).toWellFormed();

export const shim: Shim = (host) => {
  /** How a `URL` and its `searchParams` keep each other up to date, out of the program's sight. */
  let link: (params: URLSearchParams, search: string, onChange: (search: string) => void) => void;

  class URLSearchParams {
    #pairs: Pair[];
    #onChange: ((search: string) => void) | undefined;

    static {
      link = (params, search, onChange) => {
        params.#pairs = host("parseQuery", search);
        params.#onChange = onChange;
      };
    }

    constructor(init?: unknown) {
      if (init === undefined) this.#pairs = [];
      else if (typeof init !== "object" || init === null) this.#pairs = host("parseQuery", String(init));
      else {
        const entries = Symbol.iterator in init ? [...(init as Iterable<Iterable<unknown>>)] : Object.entries(init);
        this.#pairs = entries.map(([...pair]): Pair => {
          if (pair.length !== 2) throw new TypeError("Each query pair must be an iterable [name, value] tuple");
          return [text(pair[0]), text(pair[1])];
        });
      }
    }

    get size(): number {
      return this.#pairs.length;
    }

    append(name: unknown, value: unknown): void {
      this.#pairs.push([text(name), text(value)]);
      this.#update(this.#pairs);
    }

    delete(name: unknown, value?: unknown): void {
      const matches = matcher(name, value);
      this.#update(this.#pairs.filter((pair) => !matches(pair)));
    }

    get(name: unknown): string | null {
      return this.#pairs.find(matcher(name))?.[1] ?? null;
    }

    getAll(name: unknown): string[] {
      return this.#pairs.filter(matcher(name)).map((pair) => pair[1]);
    }

    has(name: unknown, value?: unknown): boolean {
      return this.#pairs.some(matcher(name, value));
    }

    set(name: unknown, value: unknown): void {
      const matches = matcher(name);
      const first = this.#pairs.findIndex(matches);
      const others = this.#pairs.filter((pair) => !matches(pair));
      this.#update(others.toSpliced(first < 0 ? others.length : first, 0, [text(name), text(value)]));
    }

    sort(): void {
      this.#update(this.#pairs.toSorted(([a], [b]) => (a < b ? -1 : Number(a > b))));
    }

    forEach(visit: (value: string, name: string, params: this) => void, self?: unknown): void {
      for (const [name, value] of this) visit.call(self, value, name, this);
    }

    *entries(): Generator<Pair> {
      for (let index = 0; index < this.#pairs.length; index++) yield [...(this.#pairs[index] as Pair)];
    }

    *keys(): Generator<string> {
      for (const [name] of this) yield name;
    }

    *values(): Generator<string> {
      for (const [, value] of this) yield value;
    }

    [Symbol.iterator](): Generator<Pair> {
      return this.entries();
    }

    toString(): string {
      return host("formatQuery", this.#pairs);
    }

    #update(pairs: Pair[]): void {
      this.#pairs = pairs;
      this.#onChange?.(this.toString());
    }
  }

  class URL {
    #parts: UrlParts;
    #params: URLSearchParams | undefined;

    static {
      for (const part of URL_PARTS) {
        Object.defineProperty(URL.prototype, part, {
          enumerable: true,
          get(this: URL): string {
            return this.#parts[part];
          },
          set(this: URL, value: unknown): void {
            if (part === "origin") return;
            this.#parts = host("changeUrl", this.#parts.href, part, String(value));
            if (this.#params) this.#link(this.#params);
          },
        });
      }
    }

    constructor(url: unknown, base?: unknown) {
      this.#parts = host("parseUrl", String(url), base === undefined ? null : String(base));
    }

    static parse(url: unknown, base?: unknown): URL | null {
      try {
        return new URL(url, base);
      } catch {
        return null;
      }
    }

    static canParse(url: unknown, base?: unknown): boolean {
      return URL.parse(url, base) !== null;
    }

    get searchParams(): URLSearchParams {
      this.#params ??= this.#link(new URLSearchParams());
      return this.#params;
    }

    toString(): string {
      return this.#parts.href;
    }

    toJSON(): string {
      return this.#parts.href;
    }

    #link(params: URLSearchParams): URLSearchParams {
      link(params, this.#parts.search, (search) => {
        this.#parts = host("changeUrl", this.#parts.href, "search", search);
      });
      return params;
    }
  }

  return { URL, URLSearchParams };
};

function matcher(name: unknown, value?: unknown): (pair: Pair) => boolean {
  const wantedName = text(name);
  const wantedValue = value === undefined ? undefined : text(value);
  return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
}
