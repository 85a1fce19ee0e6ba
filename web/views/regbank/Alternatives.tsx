// The mappings that a step weighed: where each wants the operands, its repairs and its sum.
import type { ComponentChildren } from "preact";
import type { Step } from "../../engine/questions.ts";
import { Sentence } from "../../ui/links.tsx";
import { BankChip } from "./banks.tsx";
import { SIGNS } from "./marks.ts";
import type { Alternative, MappingDetails, OperandMapping } from "./protocol.ts";
import { letterOf } from "./state.ts";

/** More than fit side by side in the panel get a row each instead. */
const MOST_COLUMNS = 3;

interface Manner {
  applied: boolean;
  brief: boolean;
}

function Repair({ mapped, applied, brief }: { mapped: OperandMapping } & Manner) {
  const { repair, code, cost, points } = mapped;
  if (repair === "none") return null;
  if (repair === "reassign")
    return brief || !applied ? null : <small>{SIGNS.reassign} assigned</small>;
  if (repair === "impossible") return <small data-tone="bad">{SIGNS.impossible} impossible</small>;
  const what = brief && code === "COPY" ? "" : ` ${code}`;
  const price = cost === null ? "" : brief ? ` ${cost}` : `, cost ${cost}`;
  return (
    <>
      <small data-tone="accent" title={`Repaired by ${code}`}>
        {applied ? "◆" : "◇"}
        {what + price}
      </small>
      {points.some(({ split }) => split) && <small data-tone="accent">splits an edge</small>}
    </>
  );
}

function Wanted({ mapped, ...manner }: { mapped: OperandMapping | undefined } & Manner) {
  if (!mapped) return null;
  return (
    <>
      {mapped.parts.map(({ bank, start, length }) => (
        <span key={start}>
          <BankChip bank={bank} />
          {mapped.parts.length > 1 && <code>{` ${start + length - 1}:${start}`}</code>}
        </span>
      ))}
      <Repair mapped={mapped} {...manner} />
    </>
  );
}

function Total({ alternative, won }: { alternative: Alternative; won: boolean }) {
  const { outcome, sum, total } = alternative;
  return (
    <>
      {sum !== total && sum !== null && <span>{outcome === "cut-off" ? sum : `${sum} = `}</span>}
      {total !== null && outcome !== "cut-off" && <b>{total}</b>}
      {outcome === "cut-off" && <small>cut off</small>}
      {outcome === "saturated" && <small data-tone="warning">saturated</small>}
      {outcome === "impossible" && <small data-tone="bad">impossible</small>}
      {won && <small data-tone="good">✓ chosen</small>}
    </>
  );
}

function Operand({ mapped: { register, current } }: { mapped: OperandMapping }) {
  return (
    <>
      <span>
        <Sentence text={register} />
      </span>
      {current ? <BankChip bank={current} /> : <small>no bank</small>}
    </>
  );
}

/** Why a repair or a mapping is impossible, and how a split was avoided. */
function Remarks({ alternatives, said }: { alternatives: Alternative[]; said: string }) {
  return alternatives.flatMap(({ fault, operands }, index) => {
    const remarks = new Set(fault ? [fault] : operands.flatMap(({ note }) => note ?? []));
    return [...remarks]
      .filter((remark) => !said.includes(remark))
      .map((remark) => (
        <p key={`${index}${remark}`}>
          {alternatives.length > 1 && <b class="bank-letter">({letterOf(index)}) </b>}
          <Sentence text={`${remark.charAt(0).toUpperCase()}${remark.slice(1)}.`} />
        </p>
      ));
  });
}

interface Cell {
  content: ComponentChildren;
  won?: boolean;
}

/** The first row and the first column are headings. */
function Grid({ rows }: { rows: Cell[][] }) {
  const drawn = rows.map((cells, row) => (
    <tr key={row}>
      {cells.map(({ content, won }, column) => {
        const Tag = row && column ? "td" : "th";
        return (
          <Tag
            key={column}
            scope={Tag === "td" ? undefined : row ? "row" : "col"}
            data-chosen={won || undefined}
          >
            <div class="bank-cell">{content}</div>
          </Tag>
        );
      })}
    </tr>
  ));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
    <div class="bank-scroll" tabIndex={0}>
      <table class="table bank-mappings" aria-label="Mappings">
        <thead>{drawn[0]}</thead>
        <tbody>{drawn.slice(1)}</tbody>
      </table>
    </div>
  );
}

export function Alternatives({ step }: { step: Step<MappingDetails> }) {
  const { alternatives } = step.details;
  const several = alternatives.length > 1;
  const priced = alternatives.some(({ outcome }) => outcome !== "unpriced");
  const turned = alternatives.length > MOST_COLUMNS;
  const all = alternatives.flatMap(({ operands }) => operands);
  const operands = [...new Map(all.map((mapped) => [mapped.operand, mapped])).values()];
  const headings = [
    turned ? "Mapping" : "Before",
    ...operands.map((mapped) => <Operand key={mapped.operand} mapped={mapped} />),
    ...(priced ? ["Cost"] : []),
  ].map((content): Cell => ({ content }));
  const lines = alternatives.map((alternative, index) => {
    const applied = step.kind === "map" && alternative.chosen;
    const won = applied && several;
    const name = several ? (
      <>
        <b class="bank-letter">({letterOf(index)})</b> {alternative.name}
      </>
    ) : (
      "Wanted on"
    );
    const wanted = operands.map(({ operand }) => {
      const mapped = alternative.operands.find((each) => each.operand === operand);
      return <Wanted key={operand} mapped={mapped} applied={applied} brief={several} />;
    });
    const total = priced ? [<Total key="total" alternative={alternative} won={won} />] : [];
    return [name, ...wanted, ...total].map((content): Cell => ({ content, won }));
  });
  const beside = headings.map((heading, at) => [
    heading,
    ...lines.flatMap((line) => line[at] ?? []),
  ]);
  return (
    <>
      {operands.length > 0 && <Grid rows={turned ? [headings, ...lines] : beside} />}
      <Remarks alternatives={alternatives} said={step.sentence} />
    </>
  );
}
