// The memory through which the page reaches a worker that is too busy to take messages.

const SIGINT = 2;
const [SIGNAL, LINE, UNREAD] = [0, 1, 2];
const [AWAITED, REFUSED] = [-1, -2];
const HEADER = 3 * Int32Array.BYTES_PER_ELEMENT;
const MOST_UNREAD = 200;
export const LONGEST_LINE = 1_000_000;

export class Mailbox {
  /** Pyodide takes the first of these for a signal's number. */
  readonly slots: Int32Array<SharedArrayBuffer>;
  private readonly line: Uint8Array;

  /** WebKitGTK isolates the page, and yet has no SharedArrayBuffer. */
  static ifPossible(): Mailbox | undefined {
    return crossOriginIsolated && "SharedArrayBuffer" in globalThis ? new Mailbox() : undefined;
  }

  constructor(readonly memory = new SharedArrayBuffer(HEADER + 3 * LONGEST_LINE + 1)) {
    this.slots = new Int32Array(memory, 0, 3);
    this.line = new Uint8Array(memory, HEADER);
  }

  interrupt(): void {
    Atomics.store(this.slots, SIGNAL, SIGINT);
  }

  withdrawInterrupt(): void {
    Atomics.store(this.slots, SIGNAL, 0);
  }

  /** Ends the worker's wait for a line. */
  giveLine(text: string | undefined): void {
    const bytes = new TextEncoder().encode(text);
    this.line.set(bytes);
    Atomics.store(this.slots, LINE, text === undefined ? REFUSED : bytes.length);
    Atomics.notify(this.slots, LINE);
  }

  awaitLine(announce: () => void): string | undefined {
    Atomics.store(this.slots, LINE, AWAITED);
    announce();
    Atomics.wait(this.slots, LINE, AWAITED);
    const length = Atomics.load(this.slots, LINE);
    return length === REFUSED ? undefined : new TextDecoder().decode(this.line.slice(0, length));
  }

  /** Holds back a program that prints faster than the page can read. */
  countSent(): void {
    const unread = Atomics.add(this.slots, UNREAD, 1) + 1;
    if (unread >= MOST_UNREAD) Atomics.wait(this.slots, UNREAD, unread);
  }

  countRead(): void {
    Atomics.sub(this.slots, UNREAD, 1);
    Atomics.notify(this.slots, UNREAD);
  }
}
