import { batch, signal } from "@preact/signals";
import { Stopped } from "../python/client";

/** The latest answer to one kind of request, or why there is none. */
export class Task<Answer> {
  readonly answer = signal<Answer | undefined>(undefined);
  readonly problem = signal("");
  readonly isPending = signal(false);
  private latest: Promise<Answer> | undefined;

  /** Gives the answer, unless there is none or a later request has taken this one's place. */
  async follow(request: Promise<Answer>): Promise<Answer | undefined> {
    this.latest = request;
    this.isPending.value = true;
    this.problem.value = "";
    const [outcome] = await Promise.allSettled([request]);
    if (this.latest !== request) return undefined;
    if (outcome.status === "fulfilled") return this.settle(outcome.value, "");
    const { reason } = outcome;
    return this.settle(undefined, reason instanceof Stopped ? "Stopped." : reason.message);
  }

  forget(): void {
    this.latest = undefined;
    this.settle(undefined, "");
  }

  private settle(answer: Answer | undefined, problem: string): Answer | undefined {
    batch(() => {
      this.answer.value = answer;
      this.problem.value = problem;
      this.isPending.value = false;
    });
    return answer;
  }
}
