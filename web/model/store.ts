// A value that is replaced, never changed, and tells its listeners.
export class Store<State extends object> {
  readonly #listeners = new Set<(before: State) => void>();

  constructor(public state: State) {}

  set(patch: Partial<State>): void {
    const before = this.state;
    this.state = { ...before, ...patch };
    for (const listener of [...this.#listeners]) listener(before);
  }

  /** Returns the way to stop listening. */
  listen(listener: (before: State) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}
