export interface Clock {
  now: number;
}

/** For a guest on V8: makes `Date`, and a formatter that is given no date, read the returned clock. */
export function freezeClock(scope: typeof globalThis, startedAt: number): Clock {
  const clock = { now: startedAt };
  const SystemDate = scope.Date;
  const { apply, construct } = Reflect;

  SystemDate.now = () => clock.now;
  scope.Date = new Proxy(SystemDate, {
    apply: () => new SystemDate(clock.now).toString(),
    construct: (target, args, newTarget) => construct(target, args.length === 0 ? [clock.now] : args, newTarget),
  });
  SystemDate.prototype.constructor = scope.Date;

  const formatter = scope.Intl.DateTimeFormat.prototype;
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
