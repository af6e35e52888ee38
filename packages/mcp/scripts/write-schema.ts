import { writeFileSync } from "node:fs";
import { configJsonSchema } from "../src/config/schema.ts";

writeFileSync(new URL("../config.schema.json", import.meta.url), JSON.stringify(configJsonSchema()));
