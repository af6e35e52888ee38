/** The `Intl` services that a program has, and the methods of each besides `resolvedOptions`. */
export const INTL_SERVICES = {
  NumberFormat: ["format", "formatToParts", "formatRange", "formatRangeToParts"],
  DateTimeFormat: ["format", "formatToParts", "formatRange", "formatRangeToParts"],
  Collator: ["compare"],
  RelativeTimeFormat: ["format", "formatToParts"],
  PluralRules: ["select", "selectRange"],
  ListFormat: ["format", "formatToParts"],
  DisplayNames: ["of"],
} as const;

export type IntlService = keyof typeof INTL_SERVICES;

/** An argument on its way to the worker. Numbers go as text, because JSON has no NaN, -0 or BigInt. */
export type IntlValue = string | string[] | { number: string } | { bigint: string };
