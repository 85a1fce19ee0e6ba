// Prints the milliseconds that Graphviz takes to lay out the graph on standard input. It is a
// process of its own because some graphs take it minutes, and it must then be stopped.
import { readFileSync } from "node:fs";
import { instance } from "@viz-js/viz";
import { leastTime } from "./measure.js";

const [dot, viz] = [readFileSync(0, "utf8"), await instance()];
console.log(await leastTime(() => viz.renderString(dot, { format: "plain" }), 8));
