import { execute, type Handler } from "@x/vm";

const handler: Handler = async (request) => {
  if (request.operation === "tool.call" && request.name === "square") return Number(request.input) ** 2;
  throw new Error("There is only `square`.");
};

const code =
  "const squares = await Promise.all(input.map((n) => tools.square(n))); emit(squares); return squares.length";
const { outputs, value, error } = await execute(code, handler, { input: [2, 3], limits: { cpuMs: 1_000 } });
console.log(outputs, value, error);
