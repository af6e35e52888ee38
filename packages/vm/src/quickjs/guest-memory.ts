import { requireAddressSpace } from "../address-space.ts";
import { LAYOUT, type Pointer } from "./build.ts";

const PAGE_BYTES = 64 * 1024;
const ZEROS = Buffer.alloc(PAGE_BYTES);

/** The live parts of an initialised engine's memory. Everything else in it is zero. */
export interface MemoryImage {
  data: Buffer;
  heap: Buffer;
}

/** One instance's linear memory, which is the only place where a guest has state. */
export class GuestMemory {
  readonly wasm: WebAssembly.Memory;
  bytes: Buffer;

  constructor() {
    requireAddressSpace();
    // QuickJS's own limit misses most allocations in this build, so the bound is on `grow` instead.
    this.wasm = new WebAssembly.Memory({ initial: LAYOUT.initialBytes / PAGE_BYTES, maximum: 32_768 });
    this.bytes = Buffer.from(this.wasm.buffer);
  }

  get heapEnd(): Pointer {
    return this.bytes.readUInt32LE(LAYOUT.heapEndWord);
  }

  /** Grows by half, so that growing is rare, but never past `maxBytes`. False if `neededBytes` is past it. */
  grow(neededBytes: number, maxBytes: number): boolean {
    if (neededBytes > maxBytes) return false;
    const size = this.bytes.length;
    const target = Math.max(neededBytes, Math.min(size * 1.5, (size + maxBytes) / 2));
    this.wasm.grow(Math.ceil((target - size) / PAGE_BYTES));
    this.bytes = Buffer.from(this.wasm.buffer);
    return true;
  }

  readText(pointer: Pointer): string {
    return this.bytes.toString("utf8", pointer, this.bytes.indexOf(0, pointer));
  }

  capture(): MemoryImage {
    return {
      data: Buffer.from(this.bytes.subarray(0, LAYOUT.stackBottom)),
      heap: Buffer.from(this.bytes.subarray(LAYOUT.heapStart, this.heapEnd)),
    };
  }

  load(image: MemoryImage): void {
    this.bytes.set(image.data, 0);
    this.bytes.set(image.heap, LAYOUT.heapStart);
  }

  /** Returns to the image, and wipes what the last run left outside it. Untouched pages stay untouched. */
  reset(image: MemoryImage): void {
    const { bytes } = this;
    bytes.fill(0, LAYOUT.heapStart + image.heap.length, this.heapEnd);
    let dirty: number = LAYOUT.heapStart;
    while (
      dirty > LAYOUT.stackBottom + PAGE_BYTES &&
      ZEROS.compare(bytes, dirty - STACK_STEP, dirty, 0, STACK_STEP) !== 0
    ) {
      dirty -= STACK_STEP;
    }
    bytes.fill(0, dirty, LAYOUT.heapStart);
    this.load(image);
  }
}

/** The stack is dirty from its top down to the first stretch of this many zeros. */
const STACK_STEP = 16 * 1024;
