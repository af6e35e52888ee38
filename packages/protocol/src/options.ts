/** A misspelt `authority` or `allowedTools` would silently allow everything, so an unknown option throws. */
export function refuseUnknownOptions<Options>(options: object, known: Record<keyof Options, true>): void {
  const unknown = Object.keys(options).find((key) => !Object.hasOwn(known, key));
  if (unknown) throw new TypeError(`Unknown option "${unknown}". The options are ${Object.keys(known).join(", ")}.`);
}
