// The engine as the page sees it: an opened text, and finished runs of a pass over one function.
// Each remembers how it was made, so after a worker's death it makes itself again when next asked.
import { Recent } from "../model/recent.ts";
import { type Channel, currentChannel } from "./channel.ts";
import { type Failure, PasslensError } from "./error.ts";
import { CANCELLED, plainFailure } from "./messages.ts";
import type { Answer, Question, QuestionName, RunOptions, RunSummary, Step } from "./questions.ts";

/** Answers as of a step are large and soon of no use, and the collector copies all that is kept. */
const MOST_REMEMBERED = { asOfSteps: 24, others: 64 };

let lastHandle = 0;

export interface Progress {
  signal?: AbortSignal;
  onSteps?: (steps: number) => void;
}

export function failureOf(error: unknown): Failure {
  if (error instanceof PasslensError) return error.failure;
  return plainFailure("bad-input", error instanceof Error ? error.message : String(error));
}

/** Something that the worker holds, and that can be asked questions. */
export abstract class Held {
  protected readonly handle = ++lastHandle;
  #home: Channel | undefined;
  #made: Promise<void> = Promise.resolve();
  #ready = false;
  #freed = false;
  readonly #asOfSteps = new Recent<unknown>(MOST_REMEMBERED.asOfSteps);
  readonly #others = new Recent<unknown>(MOST_REMEMBERED.others);

  protected abstract make(channel: Channel, progress?: Progress): Promise<void>;

  /** Makes it in the working channel, unless it is there. */
  async ready(progress?: Progress): Promise<Channel> {
    if (this.#freed) throw new PasslensError(CANCELLED);
    const channel = currentChannel();
    if (this.#home !== channel) {
      this.#home = channel;
      this.#ready = false;
      this.#made = this.make(channel, progress);
    }
    await this.#made;
    this.#ready = this.#home === channel;
    return channel;
  }

  protected get seek(): number | undefined {
    return undefined;
  }

  /** Questions asked in one task share a round trip, and their answers arrive together. */
  ask<Name extends QuestionName>(
    question: Question<Name>,
    signal?: AbortSignal,
  ): Promise<Answer<Name>> {
    const send = (channel: Channel) =>
      channel.ask<Answer<Name>>({ handle: this.handle, seek: this.seek, question }, signal);
    const home = this.#ready && !this.#home?.broken && this.#home;
    return home ? send(home) : this.ready().then(send);
  }

  #memoryFor(question: object): Recent<unknown> {
    return "at" in question ? this.#asOfSteps : this.#others;
  }

  /** The answer, if `learn` has had it lately. */
  recall<Name extends QuestionName>(question: Question<Name>): Answer<Name> | undefined {
    return this.#memoryFor(question).get(JSON.stringify(question)) as Answer<Name> | undefined;
  }

  /** Like `ask`, for a question whose answer never changes: one with `at`, or about no step. */
  async learn<Name extends QuestionName>(
    question: Question<Name>,
    signal?: AbortSignal,
  ): Promise<Answer<Name>> {
    const answer = this.recall(question) ?? (await this.ask(question, signal));
    this.#memoryFor(question).set(JSON.stringify(question), answer);
    return answer;
  }

  free(): void {
    if (this.#freed) return;
    if (this.#ready) this.#home?.free(this.handle);
    else this.#home?.interrupt(this.handle);
    this.#freed = true;
    this.#ready = false;
  }

  /** Makes it, or frees it and throws if that fails or is cancelled. */
  async begin(progress: Progress = {}): Promise<this> {
    const { signal } = progress;
    const cancel = () => this.free();
    signal?.throwIfAborted();
    signal?.addEventListener("abort", cancel);
    try {
      await this.ready(progress);
      signal?.throwIfAborted();
      return this;
    } catch (error) {
      this.free();
      throw error;
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }
}

export class Source extends Held {
  constructor(readonly text: string) {
    super();
  }

  protected make(channel: Channel): Promise<void> {
    return channel.call({ call: "open", handle: this.handle, text: this.text });
  }

  /** Runs to the end, recording. The caller frees the session. */
  start(options: RunOptions, progress?: Progress): Promise<Session> {
    return new Session(this, this.handle, options).begin(progress);
  }

  /** What the command line would print. */
  async output(options: RunOptions): Promise<Blob> {
    const channel = await this.ready();
    const handle = ++lastHandle;
    try {
      return await channel.call({ call: "output", handle, input: this.handle, options });
    } finally {
      channel.free(handle);
    }
  }
}

/** Has the session learn what some part of the page will ask once it shows this step. */
export type Preparation = (step: Step | null) => (Promise<unknown> | null | undefined)[];

export class Session extends Held {
  declare readonly summary: RunSummary;
  /** Step numbers, ascending. */
  declare readonly notable: number[];
  declare readonly assumed: number[];
  /** The run rests here, since `at` costs its distance from it. The end, until it is set. */
  position: number | undefined;
  readonly preparations = new Set<Preparation>();

  /** Use Source.start. */
  constructor(
    readonly source: Source,
    private readonly input: number,
    readonly options: RunOptions,
  ) {
    super();
  }

  protected override get seek(): number | undefined {
    return this.position;
  }

  protected async make(channel: Channel, progress?: Progress): Promise<void> {
    await this.source.ready();
    progress?.signal?.throwIfAborted();
    const options = { ...this.options, record: true };
    const call = { call: "start", handle: this.handle, input: this.input, options } as const;
    Object.assign(this, await channel.call(call, progress?.onSteps));
  }

  /** The step at a position, once all that is on screen could draw it without waiting. */
  async prepare(at: number): Promise<Step | null> {
    const step = at ? await this.learn({ ask: "step", at }) : null;
    await Promise.allSettled([...this.preparations].flatMap((prepare) => prepare(step)));
    return step;
  }
}
