import { WebOperations } from "./operations.ts";

/** `guest/install.ts`, bundled at build time. */
declare const BUNDLED_INSTALLER: string;

/** A script whose value is `install`. */
export const WEB_INSTALLER: string = BUNDLED_INSTALLER;

/** Node's implementations work outside the guest's memory limit and cannot be interrupted, so their input is bounded. */
const MAX_REQUEST_CHARS = 8 * 1024 * 1024;
/** Host names and collation take quadratic time at worst. */
const MAX_QUADRATIC_REQUEST_CHARS = 32 * 1024;
const QUADRATIC: ReadonlySet<keyof WebOperations> = new Set([
  "parseUrl",
  "changeUrl",
  "intl",
  "locales",
  "localizeDate",
]);

function bound(request: string, maxChars: number): void {
  if (request.length > maxChars) throw new RangeError(`This built-in takes at most ${maxChars} characters.`);
}

/** Answers a guest's shims. A request is the JSON of `[operation, ...arguments]`, and nothing in it is trusted. */
export class WebHost {
  readonly #operations = new WebOperations();

  call(request: string): string {
    try {
      bound(request, MAX_REQUEST_CHARS);
      const [name, ...args] = JSON.parse(request) as [keyof WebOperations, ...unknown[]];
      if (!Object.hasOwn(this.#operations, name)) throw new TypeError("There is no such built-in.");
      if (QUADRATIC.has(name)) bound(request, MAX_QUADRATIC_REQUEST_CHARS);
      return JSON.stringify({ value: (this.#operations[name] as (...args: unknown[]) => unknown)(...args) });
    } catch (thrown) {
      const { name, message } = thrown as Error;
      return JSON.stringify({ error: { name, message } });
    }
  }
}
