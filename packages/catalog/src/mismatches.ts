import type { ErrorObject } from "ajv";
import { BRANCH_MARK } from "./ajv-adapt.ts";

/** One thing to fix. It has several errors when the value fits no branch of a union and any one of them would do. */
export type Mismatch = [ErrorObject, ...ErrorObject[]];

/** Errors that only say that an earlier one happened. */
const ECHOES = new Set(["if"]);

/** ajv reports the errors of every branch of a union. This keeps those of the branch that was most likely meant. */
export function mismatchesOf(errors: readonly ErrorObject[]): Mismatch[] {
  const top: Mismatch[] = [];
  const unions: Mismatch[][][] = [];
  const current = (): Mismatch[] => unions.at(-1)?.at(-1) ?? top;
  for (const error of errors) {
    if (error.keyword === BRANCH_MARK) {
      if (error.schema === 0) unions.push([]);
      unions.at(-1)?.push([]);
    } else if (error.keyword === "anyOf" || error.keyword === "oneOf") {
      const chosen = choose(unions.pop() ?? [], error);
      for (const mismatch of chosen) current().push(mismatch);
    } else if (!ECHOES.has(error.keyword)) {
      if (error.keyword === "propertyNames") dropErrorsOfKey(current(), error);
      current().push([error]);
    }
  }
  return top;
}

/** ajv reports what is wrong with a key at the path of its object, where it would read as the object's fault. */
function dropErrorsOfKey(mismatches: Mismatch[], { instancePath, params }: ErrorObject): void {
  const isOfKey = (error?: ErrorObject): boolean =>
    error?.instancePath === instancePath && error.data === params.propertyName;
  while (isOfKey(mismatches.at(-1)?.[0])) mismatches.pop();
}

function choose(all: Mismatch[][], union: ErrorObject): Mismatch[] {
  if (union.params.passingSchemas || all.some((branch) => branch.length === 0)) return [[union]];
  const isKind = ([error]: Mismatch): boolean => error.keyword === "type" || error.keyword === "enum";
  const isHere = ([error]: Mismatch): boolean => error.instancePath === union.instancePath;
  // A branch that admits nothing was never the one meant.
  const branches = all.filter((branch) => !branch.some((each) => isHere(each) && each[0].keyword === "false schema"));
  if (branches.length === 0) return all[0] ?? [[union]];

  const ofSameKind = branches.filter((branch) => !branch.some((each) => isHere(each) && isKind(each)));
  if (ofSameKind.length === 0) {
    const wanted = branches.map((branch) => branch.filter((each) => isHere(each) && isKind(each)).at(-1) as Mismatch);
    return [wanted.flat() as Mismatch];
  }

  // A tag is a property with one allowed value, which says which branch an object is.
  const wrongTag = (branch: Mismatch[]): Mismatch | undefined =>
    branch.find(
      ([{ keyword, params, instancePath }, ...others]) =>
        keyword === "enum" &&
        others.length === 0 &&
        params.allowedValues.length === 1 &&
        instancePath.lastIndexOf("/") === union.instancePath.length,
    );
  const tagged = ofSameKind.filter((branch) => !wrongTag(branch));
  if (tagged.length === 0) {
    const tags = ofSameKind.flatMap((branch) => wrongTag(branch) as Mismatch);
    return [tags.filter((tag) => tag.instancePath === tags[0]?.instancePath) as Mismatch];
  }
  const lacksOne = (branch: Mismatch[]): boolean =>
    branch.length === 1 && branch.every((each) => isHere(each) && each[0].keyword === "required");
  if (tagged.every(lacksOne)) return [tagged.flat(2) as Mismatch];
  return tagged.reduce((best, branch) => (branch.length < best.length ? branch : best));
}
