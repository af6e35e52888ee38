/** Says why a container ended without a result, and for a failure of the engine, what fixes it. */
import { type ErrorInfo, type Limits, limitError } from "@x/protocol";
import type { ResolvedOptions } from "./options.ts";

/** How the engine's client ended. */
export interface ClientExit {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** The end of what the engine and the container wrote there. */
  stderr: string;
  /** Set if the client could not be started. */
  error?: NodeJS.ErrnoException;
}

/** The clients' own code for a failure. Otherwise they exit with the container's. */
const ENGINE_FAILED = 125;
const KILLED = 137;

const MAX_QUOTED_CHARS = 400;

type Subject = Pick<ResolvedOptions, "runtime" | "image">;

export function unavailable(problem: string): ErrorInfo {
  return { kind: "unavailable", message: `The container sandbox is unavailable: ${problem}` };
}

/** For a container that never got as far as the program. */
export function diagnoseStart({ error, stderr, signal, code }: ClientExit, subject: Subject): ErrorInfo {
  const { runtime, image } = subject;
  if (error?.code === "ENOENT") {
    const debian = runtime === "docker" ? "docker.io" : "podman";
    return unavailable(
      `\`${runtime}\` is not on the PATH. Install it, for example with \`sudo apt-get install ${debian}\` or \`brew install ${runtime}\`.`,
    );
  }
  if (/no such image|image not known|unable to find image/i.test(stderr)) {
    return unavailable(`the image ${image} is missing, and is never pulled for you. Run \`${runtime} pull ${image}\`.`);
  }
  const said = quote(error?.message ?? stderr) || `its client ended with ${signal ?? `code ${code}`}`;
  return unavailable(`${runtime} could not start the program (${said}). ${advice(stderr, subject)}`);
}

function advice(stderr: string, { runtime, image }: Subject): string {
  if (/permission denied while trying to connect/i.test(stderr)) {
    return "Give this user access with `sudo usermod -aG docker $USER`, and log in again.";
  }
  if (/cannot connect to|failed to connect to|unable to connect to|error during connect/i.test(stderr)) {
    return runtime === "docker"
      ? "Start the daemon with `sudo systemctl start docker` or `docker desktop start`."
      : "Start it with `podman machine start`.";
  }
  if (/bind source path does not exist|statfs .*no such file|mounts denied|cannot find module/i.test(stderr)) {
    return "The engine must see `stagingDirectory` and each mount's source under the same path as this process.";
  }
  if (/executable file .*not found|needs Node/i.test(stderr)) {
    return `Choose an image with Node 22.19 or later, and check it with \`${runtime} run --rm --entrypoint node ${image} --version\`.`;
  }
  return `Check the engine with \`${runtime} info\`.`;
}

/** For a container that ended during its program. One that was `idle` did nothing to deserve it. */
export function diagnoseStop(exit: ClientExit, idle: boolean, { runtime }: Subject, limits: Limits): ErrorInfo {
  const { code, signal, stderr } = exit;
  if (idle || signal !== null || code === ENGINE_FAILED) {
    return unavailable(
      `the container or its client was stopped from outside (${signal ?? `code ${code}`}). Check the engine with \`${runtime} info\`.`,
    );
  }
  if (code === KILLED || /out of memory/i.test(stderr)) return limitError("memoryBytes", limits);
  return { kind: "runtime", message: `The program crashed Node (exit code ${code}).` };
}

/** One line, without anything that a terminal would act on. */
function quote(text: string): string {
  const line = text.replace(/^(Run|See) '.*--help'.*$/m, "").replace(/[\p{Cc}\s]+/gu, " ");
  return line.trim().slice(0, MAX_QUOTED_CHARS);
}
