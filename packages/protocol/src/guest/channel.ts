import type { ErrorInfo } from "../errors.ts";
import { Frame, type SendFrame } from "../frames.ts";
import { hostError } from "./errors.ts";

const { parse } = JSON;

export type Receiver = (ok: boolean, json: string) => void;

/** The guest's end of the conversation: it numbers requests as the host does, and routes deliveries back. */
export class Channel {
  /** Tool and catalog requests without a delivery. The run outlives its program until there are none. */
  calls = 0;
  timers = 0;
  #nextId = 0;
  readonly #receivers: Record<number, Receiver | undefined> = Object.create(null);
  readonly #send: SendFrame;

  constructor(send: SendFrame) {
    this.#send = send;
  }

  /** Throws the host's refusal, if there is one. */
  post(frame: string): void {
    const refusal = this.#send(frame);
    if (refusal) throw hostError(parse(refusal) as ErrorInfo);
  }

  request(frame: string, receiver: Receiver): number {
    this.post(frame);
    this.#receivers[this.#nextId] = receiver;
    return this.#nextId++;
  }

  toolNames(): string[] {
    return parse(this.#send(Frame.toolNames));
  }

  hasRequested(requestId: number): boolean {
    return requestId < this.#nextId;
  }

  /** Takes the request off the list. It is `undefined` for a timer that was cleared. */
  take(requestId: number): Receiver | undefined {
    const receiver = this.#receivers[requestId];
    delete this.#receivers[requestId];
    return receiver;
  }
}
