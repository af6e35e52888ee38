export const string = { type: "string" };
export const number = { type: "number" };

export function object(properties, required = [], keywords = {}) {
  return { type: "object", properties, required, ...keywords };
}

export function tool(name, inputSchema = object({}), fields = {}) {
  return { name, description: "", inputSchema, ...fields };
}

/** A map of `count` entries, named by a prefix and a number. */
export function numbered(prefix, count, valueAt) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [prefix + index, valueAt(index)]));
}

export const AWKWARD_NAMES = ["page-get", "page_get", "a.b", "2fa", "constructor", "__proto__", "検索", "new"];
