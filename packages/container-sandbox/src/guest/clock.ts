export interface Clock {
  now: number;
}

/** Makes `Date`, and a date formatter that is given no date, read the returned clock instead of the system's. */
export function freezeClock(startedAt: number): Clock {
  const clock = { now: startedAt };
  const SystemDate = Date;
  const { apply, construct } = Reflect;

  SystemDate.now = () => clock.now;
  globalThis.Date = new Proxy(SystemDate, {
    apply: () => new SystemDate(clock.now).toString(),
    construct: (target, args, newTarget) => construct(target, args.length === 0 ? [clock.now] : args, newTarget),
  });
  SystemDate.prototype.constructor = Date;

  const formatter = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formatter;
  const boundFormat = Object.getOwnPropertyDescriptor(formatter, "format")?.get as () => (date: unknown) => string;
  formatter.formatToParts = function (date = clock.now) {
    return apply(formatToParts, this, [date]);
  };
  Object.defineProperty(formatter, "format", {
    get() {
      const format = apply(boundFormat, this, []);
      return (date: unknown = clock.now) => format(date);
    },
  });
  return clock;
}
