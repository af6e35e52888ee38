import { promiseHooks } from "node:v8";
import { createContext, runInContext } from "node:vm";
import {
  type Delivery,
  limitError,
  type ProgramExecution,
  type ProgramHost,
  type ProgramSandbox,
  type ProgramSpec,
} from "@x/protocol";
import {
  type Clock,
  type Engine,
  Frame,
  freezeClock,
  GUEST_RUNTIME_VERSION,
  GUEST_SOURCE,
  GuestLink,
  type GuestRuntime,
  PROGRAM_FILENAME,
  Session,
  wrapProgram,
} from "@x/protocol/engine";

/**
 * Runs programs on the host's own thread, for tests of tools and policies. It is NOT isolation: a program can reach the
 * whole process, can hang it or fill its memory, and sees the host's time zone. Never give it a model's code.
 */
export class FixtureProgramSandbox implements ProgramSandbox {
  readonly kind = "fixture";
  readonly runtimeVersion: number = GUEST_RUNTIME_VERSION;
  readonly description = "This is a test fixture with no isolation.";

  start(spec: ProgramSpec, host: ProgramHost): ProgramExecution {
    return new Session(spec, host, (session) => new FixtureEngine(session, spec));
  }
}

const HALT = Symbol("halt");

class FixtureEngine implements Engine {
  readonly #session: Session;
  readonly #spec: ProgramSpec;
  /** With a job queue of its own, which is drained at the end of each script. */
  readonly #context = createContext({ step: undefined }, { microtaskMode: "afterEvaluate" });
  readonly #scope = runInContext("globalThis", this.#context) as typeof globalThis;
  readonly #handled = new WeakSet<object>();
  readonly #inbox: Delivery[] = [];
  #guest: { runtime: GuestRuntime; clock: Clock } | undefined;
  #applied = 0;
  #answer = "";
  #cpuMs = 0;

  constructor(session: Session, spec: ProgramSpec) {
    this.#session = session;
    this.#spec = spec;
  }

  launch(): void {
    const { start, deliveries } = this.#session.rewind();
    const link = new GuestLink(start, {
      post: (frame) => this.#session.receive(frame),
      awaitAnswer: () => this.#answer,
      halt(): never {
        throw HALT;
      },
    });
    const runtime: GuestRuntime = runInContext(GUEST_SOURCE, this.#context)((frame: string) => link.send(frame));
    this.#guest = { runtime, clock: freezeClock(this.#scope, start.startedAt) };
    this.#inbox.splice(0, Number.POSITIVE_INFINITY, ...deliveries);

    runtime.begin(start.seed, start.inputJson);
    this.#step(() => runtime.run(this.#compile(start.source)));
    this.#drain();
  }

  deliver(delivery: Delivery): void {
    if (this.#inbox.push(delivery) === 1) setImmediate(() => this.#drain());
  }

  answer(answer: string): void {
    this.#answer = answer;
  }

  release(): void {
    this.#guest = undefined;
  }

  #compile(source: string): unknown {
    try {
      return runInContext(wrapProgram(source), this.#context, PROGRAM_FILENAME);
    } catch (thrown) {
      return Object.setPrototypeOf(thrown, this.#scope.SyntaxError.prototype);
    }
  }

  #drain(): void {
    for (let next = this.#inbox.shift(); next && this.#guest; next = this.#inbox.shift()) {
      const { requestId, ok, json, now } = next;
      const { runtime, clock } = this.#guest;
      clock.now = now;
      this.#applied++;
      this.#step(() => runtime.deliver(requestId, ok, json));
    }
    if (this.#guest) this.#session.receive(Frame.idle + this.#applied);
  }

  #step(step: () => void): void {
    const runtime = this.#guest?.runtime as GuestRuntime;
    const { limits } = this.#spec;
    const startedAt = performance.now();
    const stopWatching = this.#watchRejections(runtime);
    try {
      this.#context.step = step;
      runInContext("step()", this.#context, { timeout: Math.max(1, Math.ceil(limits.cpuMs - this.#cpuMs)) });
      runtime.settle(true);
    } catch (thrown) {
      if (thrown !== HALT) this.#session.fail(limitError("cpuMs", limits));
    } finally {
      stopWatching();
      this.#cpuMs += performance.now() - startedAt;
    }
  }

  /** Handles every promise of the program, so that its rejections go to the runtime and not to the host's process. */
  #watchRejections(runtime: GuestRuntime): () => void {
    const { Promise: GuestPromise, Function: GuestFunction } = this.#scope;
    // A function of the guest's realm, so that it runs from the guest's job queue.
    const inGuest = GuestFunction("report", "return (reason) => report(reason)");
    let attaching = false;
    return promiseHooks.onInit((promise, parent) => {
      if (attaching || !(promise instanceof GuestPromise)) return;
      if (parent) {
        this.#handled.add(parent);
        runtime.trackRejection(parent, undefined, true);
      }
      attaching = true;
      promise.catch(inGuest((reason: unknown) => runtime.trackRejection(promise, reason, this.#handled.has(promise))));
      attaching = false;
    }) as () => void;
  }
}
