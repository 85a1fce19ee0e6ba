import { test } from "vitest";
import { USUAL_OPTIONS } from "../support/cases.js";
import { tallySameCode } from "./tally.js";

for (const [pass, lists] of Object.entries(USUAL_OPTIONS)) {
  for (const options of lists) {
    test(`${pass} ${options} makes the code that llc makes`, () => tallySameCode(pass, options));
  }
}
