import type { Shim } from "./bridge.ts";

/** Bytes cross as a string with one character for each. */
function toBinary(source: ArrayBuffer | ArrayBufferView): string {
  if (!ArrayBuffer.isView(source) && !(source instanceof ArrayBuffer)) {
    throw new TypeError("Expected an ArrayBuffer or a typed array.");
  }
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return binary;
}

function toBytes(binary: string): Uint8Array {
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export const shim: Shim = (host) => {
  let lastStream = 0;

  class TextEncoder {
    get encoding(): string {
      return "utf-8";
    }

    encode(text: unknown = ""): Uint8Array {
      return toBytes(host("encodeText", String(text)).binary);
    }

    encodeInto(text: unknown, target: Uint8Array): { read: number; written: number } {
      const { binary, read } = host("encodeText", String(text), target.length);
      target.set(toBytes(binary));
      return { read, written: binary.length };
    }
  }

  class TextDecoder {
    readonly encoding: string;
    readonly fatal: boolean;
    readonly ignoreBOM: boolean;
    readonly #stream = ++lastStream;

    constructor(label: unknown = "utf-8", options?: { fatal?: boolean; ignoreBOM?: boolean }) {
      this.encoding = host("encodingOf", String(label));
      this.fatal = Boolean(options?.fatal);
      this.ignoreBOM = Boolean(options?.ignoreBOM);
    }

    decode(bytes: ArrayBuffer | ArrayBufferView = new Uint8Array(), options?: { stream?: boolean }): string {
      const { encoding, fatal, ignoreBOM } = this;
      return host(
        "decodeText",
        this.#stream,
        { encoding, fatal, ignoreBOM },
        toBinary(bytes),
        Boolean(options?.stream),
      );
    }
  }

  return {
    atob: (text: unknown) => host("atob", String(text)),
    btoa: (text: unknown) => host("btoa", String(text)),
    TextEncoder,
    TextDecoder,
  };
};
