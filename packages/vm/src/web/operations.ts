import { TextDecoder } from "node:util";
import { changeCase, intl, locales, localizeDate } from "./host-intl.ts";
import { URL_PARTS, type UrlParts } from "./url-parts.ts";

export type ShimName = "text" | "url" | "clone" | "intl";

/** The files in `guest/`, bundled at build time. */
declare const BUNDLED_SHIMS: Record<ShimName, string>;

const MAX_OPEN_STREAMS = 64;

interface DecoderSettings {
  encoding: string;
  fatal: boolean;
  ignoreBOM: boolean;
}

function partsOf(url: URL): UrlParts {
  return Object.fromEntries(URL_PARTS.map((part) => [part, url[part]])) as UrlParts;
}

/** Node's implementations behind the guest's shims, for one run. None reads the clock, the locale or the zone. */
export class WebOperations {
  /** Decoders that are in the middle of a stream. */
  readonly #streams = new Map<number, TextDecoder>();

  shim = (name: ShimName): string => BUNDLED_SHIMS[name];

  atob = (text: string): string => atob(text);
  btoa = (text: string): string => btoa(text);

  encodeText = (text: string, maxBytes: number = Number.POSITIVE_INFINITY): { binary: string; read: number } => {
    const bytes = Buffer.alloc(Math.min(maxBytes, Buffer.byteLength(text)));
    const { read, written } = new TextEncoder().encodeInto(text, bytes);
    return { binary: bytes.toString("latin1", 0, written), read };
  };

  encodingOf = (label: string): string => new TextDecoder(label).encoding;

  decodeText = (id: number, settings: DecoderSettings, binary: string, stream: boolean): string => {
    const decoder = this.#streams.get(id) ?? new TextDecoder(settings.encoding, settings);
    this.#streams.delete(id);
    if (stream && this.#streams.size === MAX_OPEN_STREAMS) {
      throw new RangeError(`At most ${MAX_OPEN_STREAMS} decoders may be in the middle of a stream.`);
    }
    if (stream) this.#streams.set(id, decoder);
    return decoder.decode(Buffer.from(String(binary), "latin1"), { stream });
  };

  parseUrl = (url: string, base: string | null): UrlParts => partsOf(new URL(url, base ?? undefined));

  changeUrl = (href: string, part: Exclude<keyof UrlParts, "origin">, value: string): UrlParts => {
    const url = new URL(href);
    if (URL_PARTS.includes(part)) url[part] = value;
    return partsOf(url);
  };

  parseQuery = (query: string): [string, string][] => [...new URLSearchParams(query)];
  formatQuery = (pairs: [string, string][]): string => new URLSearchParams(pairs).toString();

  intl: typeof intl = intl;
  locales: typeof locales = locales;
  localizeDate: typeof localizeDate = localizeDate;
  changeCase: typeof changeCase = changeCase;
}
