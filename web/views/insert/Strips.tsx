// Cells as strips of bits, one above another, with ribbons for the bits that pass between them.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Run, Span, Strip } from "./protocol.ts";
import { type Scale, scaleOf } from "./strip-geometry.ts";

export interface Line {
  strip: Strip;
  caption: string;
  /** Runs that play no part are drawn as outlines, and the bits in question are framed. */
  unused?: Span[];
  framed?: Span | undefined;
  /** To the line below. */
  ribbons?: { upper: Span; lower: Span }[];
}

interface Props {
  lines: Line[];
  slots: ReadonlyMap<string, number>;
  onReference?: ((strip: Strip, run: Run) => void) | undefined;
}

const CHARACTER = 6.7;

const widthOf = (scale: Scale, span: Span) => scale.right(span.low) - scale.left(span.high) - 1;

function place(scale: Scale, span: Span) {
  return { left: `${scale.left(span.high)}px`, width: `${widthOf(scale, span)}px` };
}

type LineProps = Omit<Props, "lines"> & { scale: Scale; line: Line };

function RunMark({ scale, line, run, slots, onReference }: LineProps & { run: Run }) {
  const unused =
    line.unused?.some(({ low, high }) => low <= run.low && run.low <= high) || undefined;
  if (run.kind === "constant" && scale.unit > CHARACTER + 1)
    return [...run.digits].map((digit, index) => {
      const bit = run.high - index;
      return (
        <span
          key={bit}
          class="bit-digit"
          data-digit={digit}
          data-unused={unused}
          style={place(scale, { low: bit, high: bit })}
        >
          {digit}
        </span>
      );
    });
  const origin = "origin" in run ? run.origin : "";
  const labels = run.kind === "own" ? [`own: ${run.label}`, run.label, "own"] : [run.label, origin];
  const room = widthOf(scale, run) - (run.kind === "own" ? 10 : 2);
  const text = labels.find((label) => label.length * CHARACTER <= room);
  const style = { ...place(scale, run), "--slot": `var(--slot-${slots.get(origin) ?? "none"})` };
  const shared = { class: "bit-run", "data-kind": run.kind, "data-unused": unused, style };
  if (run.kind !== "reference" || !onReference)
    return (
      <span {...shared} title={run.label}>
        {text && <span>{text}</span>}
      </span>
    );
  const title = `${run.label}: show its origin`;
  return (
    <button
      type="button"
      {...shared}
      title={title}
      aria-label={title}
      onClick={() => onReference(line.strip, run)}
    >
      {text}
    </button>
  );
}

function Ribbons({ scale, ribbons }: { scale: Scale; ribbons: NonNullable<Line["ribbons"]> }) {
  const paths = ribbons.map(({ upper, lower }) => {
    const [a, b] = [scale.left(upper.high), scale.right(upper.low) - 1];
    const [c, d] = [scale.left(lower.high), scale.right(lower.low) - 1];
    return `M${a} 0C${a} 11 ${c} 11 ${c} 22H${d}C${d} 11 ${b} 11 ${b} 0Z`;
  });
  return (
    <svg class="bit-ribbons" aria-hidden="true">
      <path d={paths.join("")} />
    </svg>
  );
}

/** The ends of the framed bits, and of each byte where that leaves room. */
function Ruler({ scale, lines }: { scale: Scale; lines: Line[] }) {
  const ends = lines.flatMap(({ framed }) => (framed ? [framed.high, framed.low] : []));
  const every = Math.max(8, scale.bits / 8);
  const bytes = Array.from({ length: scale.bits / every }, (_, index) => index * every);
  const shown: number[] = [];
  for (const bit of [...ends, scale.bits - 1, ...bytes])
    if (shown.every((other) => Math.abs(scale.left(other) - scale.left(bit)) >= 16))
      shown.push(bit);
  return (
    <div class="bit-ruler" aria-hidden="true">
      {shown.map((bit) => (
        <span
          key={bit}
          data-end={ends.includes(bit) || undefined}
          style={{ left: `${scale.left(bit) + scale.unit / 2}px` }}
        >
          {bit}
        </span>
      ))}
    </div>
  );
}

function StripLine(props: LineProps) {
  const { strip, caption, framed, ribbons } = props.line;
  return (
    <>
      <div class="bit-caption" data-role={strip.role}>
        <span>{caption}</span> <code>{strip.register}</code>
      </div>
      <div class="bit-strip" data-role={strip.role}>
        {strip.runs.toReversed().map((run) => (
          <RunMark key={run.low} {...props} run={run} />
        ))}
        {framed && <span class="bit-frame" style={place(props.scale, framed)} />}
      </div>
      {ribbons && <Ribbons scale={props.scale} ribbons={ribbons} />}
    </>
  );
}

export function Strips({ lines, ...rest }: Props) {
  const gauge = useRef<HTMLDivElement>(null);
  const [pixels, setPixels] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setPixels(gauge.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (gauge.current) observer.observe(gauge.current);
    measure();
    return () => observer.disconnect();
  }, []);
  const scale =
    pixels > 0 && scaleOf(Math.max(32, ...lines.map(({ strip }) => strip.width)), pixels);
  return (
    <div class="bit-strips">
      <div ref={gauge} class="bit-gauge" />
      {scale && <Ruler scale={scale} lines={lines} />}
      {scale &&
        lines.map((line, index) => <StripLine key={index} {...rest} line={line} scale={scale} />)}
    </div>
  );
}
