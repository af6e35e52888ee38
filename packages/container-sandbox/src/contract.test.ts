import { sandboxContract } from "@x/protocol/contract";
import { test } from "vitest";
import { onEachEngine } from "../test/engines.ts";

onEachEngine(({ sandbox }) => sandboxContract(test.concurrent, () => sandbox));
