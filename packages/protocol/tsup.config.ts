import { defineConfig } from "tsup";
import { base, guestScript } from "../../tsup.base.ts";

export default defineConfig({
  ...base,
  entry: ["src/index.ts", "src/engine.ts", "src/contract.ts"],
  define: { BUNDLED_GUEST: guestScript("src/guest/runtime.ts", "createRuntime") },
});
