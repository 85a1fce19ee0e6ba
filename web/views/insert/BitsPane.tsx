// The pane under the CFG: the cells that the step or the selection is about.
import { useState } from "preact/hooks";
import { Button } from "../../ui/controls.tsx";
import { Sentence } from "../../ui/links.tsx";
import { useAnswerNow } from "../scene.ts";
import type { Bits, Details, Run, Span, Strip } from "./protocol.ts";
import { type Line, Strips } from "./Strips.tsx";

const isSome = ({ low, high }: Span) => low <= high;
const outside = ({ low, high }: Span, width: number) =>
  [
    { low: 0, high: low - 1 },
    { low: high + 1, high: width - 1 },
  ].filter(isSome);

function linesOf({ strips, window, candidate }: Bits): Line[] {
  return strips.map((strip): Line => {
    const { role, width } = strip;
    if (!window) return { strip, caption: strips.length > 1 ? role : "cell" };
    const field = { low: 0, high: window.high - window.low };
    if (role === "field") return { strip, caption: role, unused: outside(field, width) };
    if (role === "result")
      return {
        strip,
        caption: role,
        framed: window,
        ribbons: candidate ? [{ upper: window, lower: field }] : [],
      };
    const ribbons = outside(window, width).map((span) => ({ upper: span, lower: span }));
    return { strip, caption: candidate ? role : "nearest", unused: [window], ribbons };
  });
}

/** A run of references under the bits that it refers to. */
function tracedLines(strip: Strip, run: Run, origin: Strip): Line[] {
  const low = "from" in run ? run.from : 0;
  const bits = { low, high: "from" in run && !run.repeated ? low + run.high - run.low : low };
  return [
    {
      strip: origin,
      caption: "origin",
      framed: bits,
      ribbons: [{ upper: bits, lower: run }],
    },
    { strip, caption: strip.role, framed: run },
  ];
}

function titleOf({ strips, candidate, formula }: Bits & Details) {
  const result = strips.find(({ role }) => role === "result")?.register;
  const value = candidate?.form ?? formula;
  return value ? `${result} = ${value}` : result;
}

export function BitsPane({
  bits,
  slots,
}: {
  bits: Bits | null;
  slots: ReadonlyMap<string, number>;
}) {
  const [picked, pick] = useState<{ bits: Bits | null; strip: Strip; run: Run } | null>(null);
  const traced = picked?.bits === bits ? picked : null;
  const register = traced && "origin" in traced.run ? traced.run.origin : null;
  const answer = useAnswerNow(register ? { ask: "insert_bits", register } : null);
  const origin = answer?.strips.find((strip) => strip.register === register);
  const tracing = traced && origin;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, which the keyboard must reach
    <section class="bits-pane" aria-label="Bits" tabIndex={0}>
      <header>
        <h2 class="eyebrow">Bits</h2>
        {bits && (
          <code class="bits-title">
            <Sentence text={(tracing ? traced.run.label : titleOf(bits)) ?? ""} />
          </code>
        )}
        {tracing && (
          <Button look="quiet" onClick={() => pick(null)}>
            Back
          </Button>
        )}
      </header>
      {bits ? (
        <Strips
          lines={tracing ? tracedLines(traced.strip, traced.run, origin) : linesOf(bits)}
          slots={slots}
          onReference={tracing ? undefined : (strip, run) => pick({ bits, strip, run })}
        />
      ) : (
        <p class="muted">
          Select a register to see where its bits come from, and why it got an insert or none.
        </p>
      )}
    </section>
  );
}
