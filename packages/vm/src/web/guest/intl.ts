import { INTL_SERVICES, type IntlService, type IntlValue } from "../intl-services.ts";
import type { Shim } from "./bridge.ts";

function numeric(value: unknown): IntlValue {
  if (typeof value === "bigint") return { bigint: String(value) };
  return { number: Object.is(value, -0) ? "-0" : String(Number(value)) };
}

function argument(service: IntlService, value: unknown): IntlValue {
  if (service === "DateTimeFormat") return numeric(value === undefined ? Date.now() : value);
  if (service === "ListFormat") return [...((value ?? []) as Iterable<string>)];
  return service === "Collator" || typeof value === "string" ? String(value) : numeric(value);
}

function localeList(locales: unknown): string[] {
  if (locales === undefined) return [];
  return typeof locales === "string" ? [locales] : Array.from(locales as ArrayLike<unknown>, String);
}

export const shim: Shim = (host) => {
  const intl: Record<string, unknown> = {
    getCanonicalLocales: (locales: unknown) => host("locales", localeList(locales)),
  };

  for (const service of Object.keys(INTL_SERVICES) as IntlService[]) {
    // A plain function, since these constructors may be called without `new`.
    function create(locales?: unknown, options?: object): object {
      const settings = JSON.stringify([service, localeList(locales), options ?? {}]);
      const resolved = host("intl", settings, "resolvedOptions", []) as object;
      const instance = Object.create(create.prototype);
      // Each method is bound, because programs pass `format` and `compare` to `map` and `sort`.
      const define = (name: string, value: unknown): unknown => Object.defineProperty(instance, name, { value });
      define("resolvedOptions", () => ({ ...resolved }));
      for (const method of INTL_SERVICES[service]) {
        const binary = service === "Collator" || service === "RelativeTimeFormat" || method.includes("Range");
        define(method, (first: unknown, second: unknown) => {
          const values = (binary ? [first, second] : [first]).map((value) => argument(service, value));
          return host("intl", settings, method, values);
        });
      }
      return instance;
    }
    create.supportedLocalesOf = (locales: unknown) => host("locales", localeList(locales), service);
    intl[service] = create;
  }

  function localize(self: unknown, method: string, args: unknown[]): unknown {
    if (method === "localeCompare") {
      const settings = JSON.stringify(["Collator", localeList(args[1]), args[2] ?? {}]);
      return host("intl", settings, "compare", [String(self), String(args[0])]);
    }
    if (Array.isArray(self)) return self.map((item) => item?.toLocaleString(...args)).join(",");
    const value = (self as object).valueOf();
    const locales = localeList(args[0]);
    const options = (args[1] ?? {}) as object;
    if (self instanceof Date) return host("localizeDate", numeric(value), method, locales, options);
    if (typeof value === "string") return host("changeCase", value, method === "toLocaleUpperCase", locales);
    return host("intl", JSON.stringify(["NumberFormat", locales, options]), "format", [numeric(value)]);
  }

  return { Intl: intl, localize };
};
