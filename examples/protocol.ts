import { limitError, outputText, resolveLimits } from "@x/protocol";

const limits = resolveLimits({ maxOutputBytes: 400 });
console.log(outputText([], { rows: Array(1_000).fill("row"), next: "page 2" }, limits.maxOutputBytes));
console.log(limitError("maxToolCalls", limits).message);
