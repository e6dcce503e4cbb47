import { batch, signal } from "@preact/signals";
import { type Refusal, Stopped } from "../python/client";
import type { Work } from "../python/protocol";
import { work } from "./files";
import { changedSince } from "./versions";

/** The latest answer to one kind of request, or why there is none, and the work that it is for. */
export class Task<Answer> {
  readonly answer = signal<Answer | undefined>(undefined);
  readonly problem = signal<Refusal | undefined>(undefined);
  readonly isPending = signal(false);
  readonly work = signal<Work | undefined>(undefined);
  private latest: Promise<Answer> | undefined;

  /** Gives the answer, unless there is none or a later request has taken this one's place. */
  async follow(request: Promise<Answer>, given?: Work): Promise<Answer | undefined> {
    this.latest = request;
    batch(() => {
      this.work.value = given;
      this.isPending.value = true;
      this.problem.value = undefined;
    });
    const [outcome] = await Promise.allSettled([request]);
    if (this.latest !== request) return undefined;
    if (outcome.status === "fulfilled") return this.settle(outcome.value);
    return this.settle(undefined, outcome.reason);
  }

  /** Whether a file has changed, come or gone since the request. */
  get isStale(): boolean {
    const then = this.work.value?.files;
    const count = Object.keys(work.value.files).length;
    return !!then && (changedSince(then).length > 0 || Object.keys(then).length !== count);
  }

  /** Whether to ask again would only give the same. */
  get isCurrent(): boolean {
    const [then, now] = [this.work.value, work.value];
    const isSame = then?.name === now.name && then.solutions === now.solutions && !this.isStale;
    return isSame && !(this.problem.value instanceof Stopped);
  }

  forget(): void {
    this.latest = undefined;
    this.work.value = undefined;
    this.settle(undefined);
  }

  private settle(answer: Answer | undefined, problem?: Refusal): Answer | undefined {
    batch(() => {
      this.answer.value = answer;
      this.problem.value = problem;
      this.isPending.value = false;
    });
    return answer;
  }
}
