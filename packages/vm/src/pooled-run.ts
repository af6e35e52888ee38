import type { Delivery, ErrorInfo } from "@x/protocol";
import { type Engine, Frame, type Session } from "@x/protocol/engine";
import { unavailable } from "./unavailable.ts";
import type { Slot, Tenant, WorkerPool } from "./worker-pool.ts";

/** A worker that cannot start fails every time, so a run gives up after losing this many. */
const MAX_LOST_WORKERS = 3;

/** Admits runs up to a number, and queues the rest. */
export interface Admission {
  enter(run: PooledRun): void;
  leave(run: PooledRun): void;
}

/** Keeps one session's guest on some worker. A guest that has to move is replayed, which the host never notices. */
export class PooledRun implements Engine, Tenant {
  readonly countsCodePoints = true;
  readonly session: Session;
  readonly #pool: WorkerPool;
  readonly #admission: Admission;
  #slot: Slot | undefined;
  #guestEnded = false;
  #evictions = 0;
  #lostWorkers = 0;

  constructor(session: Session, pool: WorkerPool, admission: Admission) {
    this.session = session;
    this.#pool = pool;
    this.#admission = admission;
  }

  launch(): void {
    this.#admission.enter(this);
  }

  place(): void {
    let slot: Slot;
    try {
      slot = this.#pool.place(this, this.#evictions > 0);
    } catch (error) {
      this.#giveUp(error as Error);
      return;
    }
    this.#slot = slot;
    const { start, deliveries } = this.session.rewind();
    slot.send({ type: "start", slot: slot.id, start, mayRetry: this.#evictions < 2 });
    for (const delivery of deliveries) this.deliver(delivery);
  }

  deliver(delivery: Delivery): void {
    this.#slot?.send({ type: "deliver", slot: this.#slot.id, delivery });
  }

  answer(answer: string): void {
    this.#slot?.send({ type: "answer", slot: this.#slot.id, answer });
  }

  release(): void {
    this.#slot?.leave(this.#guestEnded ? "ended" : this.session.idle ? "idle" : "busy");
    this.#slot = undefined;
    this.#admission.leave(this);
  }

  onFrame(frame: string): void {
    this.#guestEnded = frame[0] === Frame.returned || frame[0] === Frame.failed;
    this.session.receive(frame);
  }

  onFailed(error: ErrorInfo): void {
    this.#slot = undefined;
    this.session.fail(error);
  }

  onEvicted(): void {
    this.#evictions++;
    this.place();
  }

  onWorkerLost(error: Error | undefined): void {
    this.#slot = undefined;
    if (error && ++this.#lostWorkers === MAX_LOST_WORKERS) this.#giveUp(error);
    else this.place();
  }

  #giveUp(error: Error): void {
    this.session.fail(unavailable(error));
  }
}
