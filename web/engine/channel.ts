// The page's end of one worker: calls as promises, and the questions of one task in one message.
import { type Failure, PasslensError } from "./error.ts";
import {
  type Asking,
  CANCELLED,
  type Call,
  type Outcome,
  plainFailure,
  type Reply,
} from "./messages.ts";
import { spawn } from "./spawn.ts";

/** How long a worker may ignore a cancellation before it is replaced. */
const PATIENCE_MILLISECONDS = 4000;

interface Waiting {
  settle(outcome: Outcome): void;
  onSteps?: ((steps: number) => void) | undefined;
}

interface Queued extends Waiting {
  asking: Asking;
  signal: AbortSignal | undefined;
}

function promised<Value>(wait: (settle: Waiting["settle"]) => void): Promise<Value> {
  return new Promise((resolve, reject) =>
    wait((outcome) =>
      "value" in outcome
        ? resolve(outcome.value as Value)
        : reject(new PasslensError(outcome.failure)),
    ),
  );
}

export class Channel {
  /** Why the worker was given up. All that it held is then gone. */
  broken: Failure | undefined;
  readonly #worker = spawn();
  readonly #waiting = new Map<number, Waiting>();
  #queued: Queued[] = [];
  #asking = false;
  #lastId = 0;
  #replies = 0;

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    this.#worker.onerror = () => this.#giveUp(plainFailure("limit", "the engine stopped"));
  }

  call<Value>(call: Call, onSteps?: (steps: number) => void): Promise<Value> {
    return promised((settle) => this.#send(call, { settle, onSteps }));
  }

  /** A question whose signal is aborted before it leaves is never sent. */
  ask<Value>(asking: Asking, signal?: AbortSignal): Promise<Value> {
    return promised((settle) => {
      if (this.#queued.push({ asking, signal, settle }) === 1) queueMicrotask(() => this.#flush());
    });
  }

  free(handle: number): void {
    this.#send({ call: "free", handle }, { settle() {} });
  }

  /** Frees a run that may be in the middle of one very long step. */
  interrupt(handle: number): void {
    const replies = this.#replies;
    this.free(handle);
    setTimeout(() => this.#replies === replies && this.#giveUp(CANCELLED), PATIENCE_MILLISECONDS);
  }

  #send(call: Call, waiting: Waiting): void {
    if (this.broken) {
      waiting.settle({ failure: this.broken });
      return;
    }
    this.#waiting.set(++this.#lastId, waiting);
    this.#worker.postMessage({ ...call, id: this.#lastId });
  }

  // One batch is out at a time, so a held key cannot pile up questions that nobody awaits.
  #flush(): void {
    if (this.#asking) return;
    const batch = this.#queued.filter(({ signal, settle }) => {
      if (signal?.aborted) settle({ failure: CANCELLED });
      return !signal?.aborted;
    });
    this.#queued = [];
    if (batch.length === 0) return;
    this.#asking = true;
    const settle = (whole: Outcome) => {
      this.#asking = false;
      for (const [index, queued] of batch.entries())
        queued.settle(("value" in whole && (whole.value as Outcome[])[index]) || whole);
      this.#flush();
    };
    this.#send({ call: "ask", askings: batch.map(({ asking }) => asking) }, { settle });
  }

  #receive(reply: Reply): void {
    this.#replies++;
    const waiting = this.#waiting.get(reply.id);
    if ("broken" in reply) this.#giveUp(reply.broken);
    else if ("steps" in reply) waiting?.onSteps?.(reply.steps);
    else if (this.#waiting.delete(reply.id)) waiting?.settle(reply);
  }

  #giveUp(failure: Failure): void {
    this.broken ??= failure;
    this.#worker.terminate();
    const waiting = [...this.#waiting.values()];
    this.#waiting.clear();
    for (const { settle } of waiting) settle({ failure });
  }
}

let channel: Channel | undefined;

/** The working channel, which is a new one after a failure. */
export function currentChannel(): Channel {
  if (!channel || channel.broken) channel = new Channel();
  return channel;
}
