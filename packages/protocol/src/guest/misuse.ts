/** Prototypes that turn the two commonest slips of a model, which would give a silent `undefined`, into errors. */

const { get, has } = Reflect;

/** Keys that the language and libraries probe on any object. */
function isProbe(key: string | symbol): boolean {
  return typeof key === "symbol" ? key !== Symbol.iterator : key === "then" || key === "toJSON";
}

function access(key: string | symbol): string {
  if (typeof key === "symbol") return "";
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${/^\d+$/.test(key) ? key : JSON.stringify(key)}]`;
}

function missingAwait(use: string): TypeError {
  return new TypeError(`An \`await\` is missing: ${use} on a call's promise, not on its reply.`);
}

/** The prototype of a reply: reading a field of the payload from the reply itself throws. */
export const REPLY: object = new Proxy(
  {},
  {
    get(target, key, reply: { data?: unknown }): unknown {
      if (key === "data" || isProbe(key) || has(target, key)) return get(target, key, reply);
      if (reply.data === null || !has(Object(reply.data), key)) return undefined;
      const use = typeof key === "symbol" ? "it cannot be iterated" : `it has no \`${key}\``;
      throw new TypeError(
        `This is a tool's reply, so ${use}. The payload is in \`.data\`: use \`.data${access(key)}\`.`,
      );
    },
  },
);

/** The prototype of a call's promise: using it as if it were the reply throws. */
export const PENDING_REPLY: object = Object.create(
  new Proxy(Object.create(Promise.prototype), {
    get(target, key, promise): unknown {
      if (key === Symbol.toPrimitive) throw missingAwait("text or arithmetic was used");
      if (isProbe(key) || has(target, key)) return get(target, key, promise);
      throw missingAwait(typeof key === "symbol" ? "iteration was used" : `\`${access(key)}\` was read`);
    },
  }),
  // Every `await` reads this, so it stays in front of the proxy.
  { constructor: { value: Promise, writable: true, configurable: true } },
);
