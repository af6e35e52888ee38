export { AWKWARD_NAMES, number, numbered, object, string, tool } from "../../declarations/test/tools.ts";
export { asProgram, typeErrors } from "../../declarations/test/type-errors.ts";

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  return undefined;
}

export function namesOf(page) {
  return page.tools.map(({ name }) => name);
}
