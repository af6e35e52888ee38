import { INTL_SERVICES, type IntlService, type IntlValue } from "./intl-services.ts";

const MAX_CACHED_SERVICES = 64;
const MAX_SETTINGS_CHARS = 2_000;

type Service = Record<string, (...args: unknown[]) => unknown>;

/** Making a formatter takes far longer than using one, and they hold no state of a run. */
const services = new Map<string, Service>();

/** The last choice stands in for the host's own locale, which must not show. */
function withDefault(locales: string[]): string[] {
  return [...locales, "en-US"];
}

function decode(value: IntlValue): unknown {
  if (typeof value === "string" || Array.isArray(value)) return value;
  return "bigint" in value ? BigInt(value.bigint) : Number(value.number);
}

function serviceType(name: IntlService): {
  new (...args: unknown[]): Service;
  supportedLocalesOf(locales: string[]): string[];
} {
  if (!Object.hasOwn(INTL_SERVICES, name)) throw new TypeError(`There is no Intl.${name}.`);
  return Intl[name] as never;
}

/** `settings` is the JSON of `[service, locales, options]`. */
export function intl(settings: string, method: string, args: IntlValue[]): unknown {
  let service = services.get(settings);
  if (!service) {
    if (settings.length > MAX_SETTINGS_CHARS) throw new RangeError("The locales and options are too long.");
    const [name, locales, options] = JSON.parse(settings) as [IntlService, string[], object];
    service = new (serviceType(name))(withDefault(locales), { timeZone: "UTC", ...options });
    if (services.size === MAX_CACHED_SERVICES) services.clear();
    services.set(settings, service);
  }
  // With no date, a formatter would read the host's clock.
  if (method === "constructor" || (args.length === 0) !== (method === "resolvedOptions"))
    throw new TypeError("Bad call.");
  return service[method]?.(...args.map(decode));
}

export function locales(tags: string[], service?: IntlService): string[] {
  return service ? serviceType(service).supportedLocalesOf(tags) : Intl.getCanonicalLocales(tags);
}

export function localizeDate(time: IntlValue, method: string, tags: string[], options: object): string {
  const date = new Date(decode(time) as number);
  const settings = [withDefault(tags), { timeZone: "UTC", ...options }] as const;
  if (method === "toLocaleDateString") return date.toLocaleDateString(...settings);
  return method === "toLocaleTimeString" ? date.toLocaleTimeString(...settings) : date.toLocaleString(...settings);
}

export function changeCase(text: string, upper: boolean, tags: string[]): string {
  return upper ? text.toLocaleUpperCase(withDefault(tags)) : text.toLocaleLowerCase(withDefault(tags));
}
