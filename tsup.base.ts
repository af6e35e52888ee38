import { buildSync } from "esbuild";
import type { Options } from "tsup";

export const base: Options = {
  entry: ["src/index.ts"],
  format: "esm",
  target: "node22",
  dts: true,
  clean: true,
  // `node:sqlite` has no unprefixed name.
  removeNodeProtocol: false,
};

/** Bundles guest code into a script whose value is the module's export `name`, as a literal for `define`. */
export function guestScript(entry: string, name: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: "iife",
    globalName: "guest",
    target: "es2023",
    // Names stay, because programs see those of classes and functions.
    minifySyntax: true,
    minifyWhitespace: true,
  });
  return JSON.stringify(`(()=>{"use strict";${outputFiles[0]?.text}return guest.${name}})()`);
}
