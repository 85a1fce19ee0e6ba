// What a click in the picture means.
import type { Picked, Point } from "./contract.ts";
import { contains } from "./geometry.ts";
import type { LaidBlock } from "./protocol.ts";

/** Undefined if an overlay takes the click. Zoomed far out, blocks have no elements of their own. */
export function pick(target: Element, at: Point, blocks: LaidBlock[]): Picked | null | undefined {
  const data = (key: string) =>
    target.closest(`[data-${key}]`)?.getAttribute(`data-${key}`) ?? undefined;
  const number = (key: string) => (data(key) === undefined ? undefined : Number(data(key)));
  if (data("own-click") !== undefined) return undefined;
  const [register, side] = [data("register"), data("border")];
  const [instruction, from, to] = [number("instruction"), number("from"), number("to")];
  const named = number("target");
  if (register) return { kind: "register", register, instruction, operand: number("operand") };
  if (named !== undefined) return { kind: "block", block: named };
  if (instruction !== undefined) return { kind: "instruction", instruction, block: number("in") };
  if (from !== undefined && to !== undefined) return { kind: "edge", from, to };
  const block =
    number("block") ??
    blocks.find((each) => contains(each, { ...at, width: 0, height: 0 }))?.number;
  if (block === undefined) return null;
  return side === "entry" || side === "exit"
    ? { kind: "border", block, side }
    : { kind: "block", block };
}
