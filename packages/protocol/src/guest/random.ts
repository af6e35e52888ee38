/**
 * The run's random numbers: the sfc32 generator, seeded with the run's 128 bits. Stored runs replay through it, so its
 * output for a seed must never change. It is not for keys or secrets.
 */
export class SeededRandom {
  /** Parsed on first use, so that runs that draw nothing pay nothing. */
  seed = "";
  #state: Int32Array | undefined;

  #word(): number {
    if (!this.#state) {
      this.#state = Int32Array.from([0, 8, 16, 24], (at) => Number.parseInt(this.seed.slice(at, at + 8), 16));
      for (let round = 0; round < 15; round++) this.#word();
    }
    const state = this.#state;
    const b = state[1] as number;
    const c = state[2] as number;
    const word = ((state[0] as number) + b + (state[3] as number)++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + word;
    return word >>> 0;
  }

  /** 53 random bits, in [0, 1). */
  readonly random = (): number => ((this.#word() >>> 5) * 2 ** 26 + (this.#word() >>> 6)) / 2 ** 53;

  readonly getRandomValues = <T extends ArrayBufferView>(array: T): T => {
    if (!ArrayBuffer.isView(array)) throw new TypeError("getRandomValues needs a typed array.");
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = this.#word();
    return array;
  };

  readonly randomUUID = (): string => {
    const hex = (digits: number): string => this.#word().toString(16).padStart(8, "0").slice(0, digits);
    return `${hex(8)}-${hex(4)}-4${hex(3)}-${"89ab"[this.#word() & 3]}${hex(3)}-${hex(8)}${hex(4)}`;
  };
}
