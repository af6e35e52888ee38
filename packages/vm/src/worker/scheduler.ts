import { limitError } from "@x/protocol";
import { Cell, type Command, type Report, type WorkerSetup } from "../messages.ts";
import type { Guest } from "../quickjs/guest.ts";
import { HardStop } from "./hard-stop.ts";
import { Mailbox } from "./mailbox.ts";
import { Resident } from "./resident.ts";
import type { SpareGuests } from "./spare-guests.ts";

/** All the computation that one run gets on a shared worker. */
const SLICE_MS = 160;
/** Arming the hard stop starts a thread, so one arming serves every step that begins within this time. */
const BURST_MS = 30;
/** How long an idle worker keeps a burst armed, ready for the next run. */
const LINGER_MS = 1_000;
/** A step that took longer than this is charged the thread's processor time instead, if that is less. */
const LONG_STEP_MS = 5;

/** Runs commands in order, in bursts, each under one hard stop. */
export class Scheduler {
  readonly #setup: WorkerSetup;
  readonly #spares: SpareGuests;
  readonly #hardStop = new HardStop();
  readonly #mailbox: Mailbox;
  readonly #residents = new Map<number, Resident>();
  readonly #newGuest = (): Guest => this.#spares.take();
  /** The resident that stepped last, until its frames are sent. */
  #current: Resident | undefined;
  /** How long a step may take in the current or next burst. */
  #allowanceMs = SLICE_MS;
  #cpuAtBurst = 0;
  #steppedAt = 0;

  constructor(setup: WorkerSetup, spares: SpareGuests) {
    this.#setup = setup;
    this.#spares = spares;
    this.#mailbox = new Mailbox(setup.port, setup.cells, this.#hardStop);
  }

  async serve(): Promise<never> {
    for (;;) {
      this.#cpuAtBurst = threadCpuMs();
      const stoppedIn = this.#hardStop.run(() => this.#burst(), this.#allowanceMs + BURST_MS);
      if (stoppedIn === "critical") throw new Error("The worker was descheduled for longer than its hard stop.");
      if (stoppedIn === "guest") this.#interrupted(this.#current as Resident);
      const idle = performance.now() - this.#steppedAt > LINGER_MS && !this.#mailbox.peek();
      // The garbage collector finishes its work from the event loop.
      await (idle ? this.#mailbox.sleep() : new Promise(setImmediate));
    }
  }

  #burst(): void {
    const closesAt = performance.now() + BURST_MS;
    const hardStop = this.#hardStop;
    do {
      hardStop.phase = "critical";
      const command = this.#mailbox.peek();
      if (command?.slot !== this.#current?.slot) this.#reportIdle();
      if (command && !this.#handle(command)) break;
      hardStop.phase = "safe";
      if (command) continue;
      this.#spares.tidy();
      this.#mailbox.wait(closesAt);
    } while (performance.now() < closesAt);
    hardStop.phase = "critical";
    this.#reportIdle();
    hardStop.phase = "safe";
  }

  #reportIdle(): void {
    this.#current?.reportIdle();
    this.#current = undefined;
  }

  /** False if the command has to wait for a burst with another allowance. */
  #handle(command: Command): boolean {
    const resident =
      command.type === "start"
        ? new Resident(command, this.#mailbox, this.#hardStop)
        : this.#residents.get(command.slot);
    if (resident && (command.type === "start" || command.type === "deliver")) {
      const allowanceMs = this.#budgetMs(resident) - resident.cpuMs;
      if (allowanceMs > this.#allowanceMs || allowanceMs < this.#allowanceMs - BURST_MS / 3) {
        this.#allowanceMs = allowanceMs + 1;
        return false;
      }
      this.#mailbox.advance();
      this.#residents.set(resident.slot, resident);
      this.#step(resident, command);
      return true;
    }
    this.#mailbox.advance();
    if (command.type === "stop") {
      if (resident) this.#vacate(resident);
      this.#mailbox.post({ type: "stopped", slot: command.slot });
    }
    return true;
  }

  #budgetMs({ start }: Resident): number {
    return this.#setup.role === "shared" ? Math.min(SLICE_MS, start.limits.cpuMs) : start.limits.cpuMs;
  }

  #step(resident: Resident, command: Command): void {
    this.#current = resident;
    this.#steppedAt = performance.now();
    Atomics.store(this.#setup.cells, Cell.running, resident.slot);
    this.#hardStop.phase = "guest";
    const error = resident.step(command, this.#newGuest);
    this.#hardStop.phase = "critical";
    Atomics.store(this.#setup.cells, Cell.running, 0);

    const elapsedMs = performance.now() - this.#steppedAt - resident.waitedMs;
    resident.cpuMs += elapsedMs > LONG_STEP_MS ? Math.min(elapsedMs, threadCpuMs() - this.#cpuAtBurst) : elapsedMs;
    if (error) this.#vacate(resident, { type: "failed", slot: resident.slot, error });
    else if (resident.ended) this.#vacate(resident);
    else if (resident.cpuMs >= this.#budgetMs(resident)) this.#overBudget(resident, false);
  }

  #interrupted(resident: Resident): void {
    Atomics.store(this.#setup.cells, Cell.running, 0);
    resident.guest = undefined;
    // The stop goes by the clock, so it also comes to a guest that was waiting for a core or for a verdict.
    const starved = threadCpuMs() - this.#cpuAtBurst < this.#allowanceMs / 3;
    // A replay does not wait for the verdicts that it already has, so it always gets further.
    const keptWaiting = resident.waitedMs > BURST_MS + this.#allowanceMs / 10;
    this.#overBudget(resident, keptWaiting || (starved && resident.mayRetry));
  }

  #overBudget(resident: Resident, excused: boolean): void {
    const { slot, start } = resident;
    if (excused || this.#budgetMs(resident) < start.limits.cpuMs) this.#vacate(resident, { type: "evicted", slot });
    else this.#vacate(resident, { type: "failed", slot, error: limitError("cpuMs", start.limits) });
  }

  #vacate(resident: Resident, report?: Report): void {
    resident.flush();
    if (report) this.#mailbox.post(report);
    this.#residents.delete(resident.slot);
    this.#current = undefined;
    if (resident.guest) this.#spares.give(resident.guest);
  }
}

function threadCpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}
