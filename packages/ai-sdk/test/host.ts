import { onTestFinished } from "vitest";
import { openShop } from "./shop.ts";

/** A shop that closes with its test. */
export async function shop(options) {
  const opened = await openShop(options);
  onTestFinished(() => opened.codeact.close());
  return opened;
}
