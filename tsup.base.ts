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
