import ts from "typescript";

const OPTIONS = { strict: true, noEmit: true, target: ts.ScriptTarget.ES2024, lib: ["lib.es2024.d.ts"], types: [] };
const libraries = new Map();

/** What `tsc --strict` says of a script, with no DOM or Node types. Each error quotes the start of its line. */
export function typeErrors(...parts) {
  const file = ts.createSourceFile("script.ts", parts.join("\n"), OPTIONS.target);
  const host = ts.createCompilerHost(OPTIONS);
  const readLibrary = host.getSourceFile;
  host.getSourceFile = (name, ...rest) => {
    if (name === file.fileName) return file;
    if (!libraries.has(name)) libraries.set(name, readLibrary(name, ...rest));
    return libraries.get(name);
  };
  const program = ts.createProgram([file.fileName], OPTIONS, host);
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((error) => {
    const line = file.text.split("\n")[file.getLineAndCharacterOfPosition(error.start).line];
    return `${ts.flattenDiagnosticMessageText(error.messageText, " ")} In: ${line.slice(0, 600)}`;
  });
}

export function asProgram(body) {
  return `async function program() {\n${body}\n}`;
}
