// Stands in for spawn.ts in the exported HTML file, which has no other file to start a worker from.
import InlineWorker from "./worker.ts?worker&inline";

export function spawn(): Worker {
  return new InlineWorker();
}
