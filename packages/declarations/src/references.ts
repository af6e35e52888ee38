import { isJsonObject, type JsonObject, MAX_JSON_DEPTH } from "@x/protocol";

/** A subschema as written, with the base URI that is in force around it. */
export interface Located {
  schema: unknown;
  base: string;
}

/** Only ever compared. It gives relative `$id`s something to resolve against. */
export const ROOT_BASE = "schema://root/";

const DATA_KEYWORDS = new Set(["const", "enum", "default", "example", "examples"]);
const NAME_MAPS = new Set(["properties", "$defs", "definitions"]);

/** Finds the targets of references within one document. It never looks outside it. */
export class References {
  readonly #root: JsonObject;
  readonly #idKeyword: string;
  #identified: Map<string, Located> | undefined;

  constructor(root: JsonObject, idKeyword: "id" | "$id") {
    this.#root = root;
    this.#idKeyword = idKeyword;
  }

  /** The base URI inside `schema`. */
  baseIn(schema: JsonObject, outer: string): string {
    const id = schema[this.#idKeyword];
    return (typeof id === "string" && URL.parse(id, outer)?.href.split("#")[0]) || outer;
  }

  resolve(ref: string, base: string): Located | undefined {
    const hash = ref.includes("#") ? ref.indexOf("#") : ref.length;
    const address = hash === 0 ? base : URL.parse(ref.slice(0, hash), base)?.href;
    const fragment = decodeFragment(ref.slice(hash + 1));
    if (address === undefined) return undefined;
    if (fragment !== "" && !fragment.startsWith("/")) return this.#find(`${address}#${fragment}`);

    const root = { schema: this.#root, base: ROOT_BASE };
    const resource = address === this.baseIn(this.#root, ROOT_BASE) ? root : this.#find(address);
    // Generators that put an `$id` on each model still write their pointers from the document's root.
    return (resource && this.#follow(resource, fragment)) ?? (hash === 0 ? this.#follow(root, fragment) : undefined);
  }

  /** `$dynamicRef` and `$recursiveRef` prefer the outermost anchor, which within one document is the root's. */
  resolveDynamic(ref: string, base: string): Located | undefined {
    const near = this.resolve(ref, base);
    const isDynamic = (found?: Located): boolean =>
      isJsonObject(found?.schema) && Boolean(found.schema.$dynamicAnchor ?? found.schema.$recursiveAnchor);
    if (!isDynamic(near)) return near;
    const outermost = this.resolve(ref.slice(ref.indexOf("#")), this.baseIn(this.#root, ROOT_BASE));
    return isDynamic(outermost) ? outermost : near;
  }

  #follow(from: Located, pointer: string): Located | undefined {
    let { schema, base } = from;
    for (const segment of pointer.split("/").slice(1)) {
      const key = segment.replaceAll("~1", "/").replaceAll("~0", "~");
      if (typeof schema !== "object" || schema === null || !Object.hasOwn(schema, key)) return undefined;
      base = this.baseIn(schema as JsonObject, base);
      schema = (schema as JsonObject)[key];
    }
    return { schema, base };
  }

  /** Few schemas refer by `$id` or anchor, so the whole document is scanned only when one does. */
  #find(uri: string): Located | undefined {
    if (!this.#identified) {
      const identified = new Map<string, Located>();
      const seen = new Set<object>();
      const scan = (schema: unknown, outer: string, depth: number, holdsNames: boolean): void => {
        if (typeof schema !== "object" || schema === null || seen.has(schema) || depth > MAX_JSON_DEPTH) return;
        seen.add(schema);
        const base = this.baseIn(schema as JsonObject, outer);
        const { $anchor, $dynamicAnchor, [this.#idKeyword]: id } = schema as JsonObject;
        const anchors = [$anchor, $dynamicAnchor, typeof id === "string" ? id.split("#")[1] : undefined];
        const uris = anchors.filter((each) => typeof each === "string").map((anchor) => `${base}#${anchor}`);
        for (const each of [base, ...uris]) if (!identified.has(each)) identified.set(each, { schema, base: outer });
        for (const [key, child] of Object.entries(schema)) {
          if (holdsNames || !DATA_KEYWORDS.has(key)) scan(child, base, depth + 1, !holdsNames && NAME_MAPS.has(key));
        }
      };
      scan(this.#root, ROOT_BASE, 0, false);
      this.#identified = identified;
    }
    return this.#identified.get(uri);
  }
}

function decodeFragment(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    // Generators often leave a key such as "50%" unescaped.
    return fragment;
  }
}
