import type { NormalSchema } from "@x/declarations";
import type { ErrorObject, ValidateFunction } from "ajv";
import { ajvCompile } from "./ajv-compile.ts";
import { Effort } from "./effort.ts";

/** `unchecked` is a value that takes too long or nests too deep to check. It never counts as valid. */
export type Verdict = "valid" | "invalid" | "unchecked";

/** A validator, or why the schema does not compile. */
export function compileValidator(normal: NormalSchema): Validator | string {
  try {
    return new Validator(normal);
  } catch (error) {
    return error instanceof RangeError ? "it is too large to compile" : (error as Error).message;
  }
}

export class Validator {
  readonly #normal: NormalSchema;
  readonly #verdict: ValidateFunction;
  readonly #effort = new Effort();
  #explanation: ValidateFunction | undefined;

  constructor(normal: NormalSchema) {
    this.#normal = normal;
    this.#verdict = ajvCompile(normal, "verdict");
  }

  check(value: unknown): Verdict {
    try {
      const valid = this.#effort.bound(this.#verdict, value);
      if (valid === undefined) return "unchecked";
      return valid ? "valid" : "invalid";
    } catch {
      return "unchecked";
    }
  }

  /** Every error in a value that `check` found invalid, or none if finding them all takes too long. */
  errors(value: unknown): ErrorObject[] {
    try {
      this.#explanation ??= ajvCompile(this.#normal, "explanation");
      const finished = this.#effort.timed(this.#explanation, value) !== undefined;
      const errors = finished ? this.#explanation.errors : undefined;
      // The errors hold the value, which a shared validator must not keep.
      this.#explanation.errors = null;
      return errors ?? [];
    } catch {
      return [];
    }
  }
}
