// Cells as strips of bits, one above another, with ribbons for the bits that pass between them.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Run, Span, Strip } from "./protocol.ts";
import { type Band, bandsOf, clip, shifted } from "./strip-geometry.ts";

export interface Line {
  strip: Strip;
  caption: string;
  /** Runs that play no part are drawn as outlines, and the bits in question are framed. */
  unused?: Span[];
  framed?: Span | undefined;
  /** Where ribbons have no room, the strip moves up by this many bits to meet its other end. */
  shift?: number;
  /** To the line below. */
  ribbons?: { upper: Span; lower: Span }[];
}

interface Props {
  lines: Line[];
  slots: ReadonlyMap<string, number>;
  onReference?: ((strip: Strip, run: Run) => void) | undefined;
}

const CHARACTER = 6.7;

const widthOf = (band: Band, span: Span) => band.right(span.low) - band.left(span.high) - 1;

function place(band: Band, span: Span) {
  return { left: `${band.left(span.high)}px`, width: `${widthOf(band, span)}px` };
}

function Digits(props: { band: Band; digits: string; high: number; unused: true | undefined }) {
  return [...props.digits].map((digit, index) => {
    const bit = props.high - index;
    const span = clip({ low: bit, high: bit }, props.band);
    return (
      span && (
        <span
          key={bit}
          class="bit-digit"
          data-digit={digit}
          data-unused={props.unused}
          style={place(props.band, span)}
        >
          {digit}
        </span>
      )
    );
  });
}

function RunMark({
  band,
  line,
  run,
  shift,
  slots,
  onReference,
}: Omit<Props, "lines"> & { band: Band; line: Line; run: Run; shift: number }) {
  const span = clip(shifted(run, shift), band);
  if (!span) return null;
  const unused = line.unused?.some((part) => clip(run, part)) || undefined;
  if (run.kind === "constant" && band.unit > 6)
    return <Digits band={band} digits={run.digits} high={run.high + shift} unused={unused} />;
  const origin = "origin" in run ? run.origin : "";
  const labels = run.kind === "own" ? [`own: ${run.label}`, run.label, "own"] : [run.label, origin];
  const text = labels.find(
    (label) => label.length * CHARACTER + (run.kind === "own" ? 10 : 2) <= widthOf(band, span),
  );
  const style = { ...place(band, span), "--slot": `var(--slot-${slots.get(origin) ?? "none"})` };
  const shared = {
    class: "bit-run",
    "data-kind": run.kind,
    "data-unused": unused,
    style,
    title: run.label,
  };
  if (run.kind !== "reference" || !onReference)
    return <span {...shared}>{text && <span>{text}</span>}</span>;
  return (
    <button
      type="button"
      {...shared}
      aria-label={`${run.label}: show its origin`}
      onClick={() => onReference(line.strip, run)}
    >
      {text}
    </button>
  );
}

function Ribbons({ band, ribbons }: { band: Band; ribbons: NonNullable<Line["ribbons"]> }) {
  const paths = ribbons.map(({ upper, lower }) => {
    const [a, b] = [band.left(upper.high), band.right(upper.low) - 1];
    const [c, d] = [band.left(lower.high), band.right(lower.low) - 1];
    return `M${a} 0C${a} 11 ${c} 11 ${c} 22H${d}C${d} 11 ${b} 11 ${b} 0Z`;
  });
  return (
    <svg class="bit-ribbons" aria-hidden="true">
      <path d={paths.join("")} />
    </svg>
  );
}

/** The ends of the framed bits, and of each byte where that leaves room. */
function Ruler({ band, lines }: { band: Band; lines: Line[] }) {
  const ends = lines.flatMap(({ framed }) => (framed ? [framed.high, framed.low] : []));
  const every = Math.max(8, (band.high + 1 - band.low) / 8);
  const bytes = Array.from(
    { length: (band.high + 1 - band.low) / every },
    (_, i) => band.low + i * every,
  );
  const shown: number[] = [];
  for (const bit of [...ends, band.high, ...bytes]) {
    const clear = shown.every((other) => Math.abs(band.left(other) - band.left(bit)) >= 14);
    if (clear && bit >= band.low && bit <= band.high) shown.push(bit);
  }
  return (
    <div class="bit-ruler" aria-hidden="true">
      {shown.map((bit) => (
        <span
          key={bit}
          data-end={ends.includes(bit) || undefined}
          style={{ left: `${band.left(bit) + band.unit / 2}px` }}
        >
          {bit}
        </span>
      ))}
    </div>
  );
}

function LineInBand({
  line,
  band,
  wrapped,
  ...rest
}: Omit<Props, "lines"> & { line: Line; band: Band; wrapped: boolean }) {
  const { strip, caption, framed, ribbons } = line;
  const shift = wrapped ? (line.shift ?? 0) : 0;
  const frame = framed && clip(shifted(framed, shift), band);
  return (
    <>
      <div class="bit-caption" data-role={strip.role}>
        <span>{caption}</span> <code>{strip.register}</code>
      </div>
      <div class="bit-strip" data-role={strip.role}>
        {strip.runs.toReversed().map((run) => (
          <RunMark key={run.low} {...rest} band={band} line={line} run={run} shift={shift} />
        ))}
        {frame && <span class="bit-frame" style={place(band, frame)} />}
      </div>
      {ribbons && !wrapped && <Ribbons band={band} ribbons={ribbons} />}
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
  const bands = pixels
    ? bandsOf(Math.max(32, ...lines.map(({ strip }) => strip.width)), pixels)
    : [];
  return (
    <div class="bit-strips">
      <div ref={gauge} class="bit-gauge" />
      {bands.flatMap((band) => [
        <Ruler key={band.low} band={band} lines={lines} />,
        ...lines.map((line, index) => (
          <LineInBand
            key={`${band.low} ${index}`}
            {...rest}
            line={line}
            band={band}
            wrapped={bands.length > 1}
          />
        )),
      ])}
    </div>
  );
}
