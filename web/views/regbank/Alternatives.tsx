// The mappings that a step weighed, side by side: a column for each, a row for each operand.
import { Badge } from "../../ui/content.tsx";
import { RegisterLink, Sentence } from "../../ui/links.tsx";
import { BankChip } from "./banks.tsx";
import { SIGNS } from "./marks.ts";
import type { Alternative, OperandMapping } from "./protocol.ts";
import { letterOf } from "./state.ts";

function Repair({ mapped, applied }: { mapped: OperandMapping; applied: boolean }) {
  const { repair, code, cost, points } = mapped;
  if (repair === "none") return null;
  if (repair === "reassign") return <small>{SIGNS.reassign} assign</small>;
  if (repair === "impossible") return <small data-tone="bad">{SIGNS.impossible} impossible</small>;
  return (
    <small data-tone="warning">
      {applied ? "◆" : "◇"} {code}
      {cost !== null && `, cost ${cost}`}
      {points.some(({ split }) => split) && ", splits an edge"}
    </small>
  );
}

function Wanted({ mapped, applied }: { mapped: OperandMapping | undefined; applied: boolean }) {
  if (!mapped) return null;
  return (
    <div class="bank-wanted">
      {mapped.parts.map(({ bank, start, length }) => (
        <span key={start}>
          <BankChip bank={bank} />
          {mapped.parts.length > 1 && <code>{` ${start + length - 1}:${start}`}</code>}
        </span>
      ))}
      <Repair mapped={mapped} applied={applied} />
    </div>
  );
}

function Total({ alternative, decided }: { alternative: Alternative; decided: boolean }) {
  const { outcome, sum, total, chosen } = alternative;
  return (
    <div class="bank-wanted">
      {sum !== null && (
        <span>
          {sum !== total && `${sum} ${outcome === "cut-off" ? "≥" : "="} `}
          <b>{total}</b>
        </span>
      )}
      {outcome === "cut-off" && <Badge>cut off</Badge>}
      {outcome === "saturated" && <Badge tone="warning">saturated</Badge>}
      {outcome === "impossible" && <Badge tone="bad">impossible</Badge>}
      {chosen && decided && <Badge tone="good">✓ chosen</Badge>}
    </div>
  );
}

/** Why a repair or a mapping is impossible, and how a split was avoided. */
function Remarks({ alternatives }: { alternatives: Alternative[] }) {
  return alternatives.flatMap(({ fault, operands }, index) => {
    const remarks = new Set([fault, ...operands.map(({ note }) => note)]);
    return [...remarks]
      .filter((remark) => remark !== null)
      .map((remark) => (
        <p key={`${index}${remark}`} class="muted">
          {alternatives.length > 1 && <b class="bank-letter">{letterOf(index)}: </b>}
          <Sentence text={remark} />
        </p>
      ));
  });
}

export function Alternatives(props: { alternatives: Alternative[]; decided: boolean }) {
  const { alternatives, decided } = props;
  const several = alternatives.length > 1;
  const all = alternatives.flatMap(({ operands }) => operands);
  const operands = [...new Map(all.map((mapped) => [mapped.operand, mapped])).values()];
  const cells = (cell: (alternative: Alternative) => preact.ComponentChildren) =>
    alternatives.map((alternative, index) => (
      <td key={index} data-chosen={(several && decided && alternative.chosen) || undefined}>
        {cell(alternative)}
      </td>
    ));
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it */}
      <div class="bank-scroll" tabIndex={0}>
        <table class="table bank-alternatives" aria-label="Mappings">
          <thead>
            <tr>
              <th scope="col">Operand</th>
              {alternatives.map(({ name }, index) => (
                <th key={index} scope="col">
                  {several ? <b class="bank-letter">{letterOf(index)} </b> : "Mapping: "}
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {operands.map(({ operand, register, current, defines }) => (
              <tr key={operand}>
                <th scope="row">
                  {register.startsWith("%") ? (
                    <RegisterLink register={register} />
                  ) : (
                    <code>{register}</code>
                  )}{" "}
                  {current ? <BankChip bank={current} /> : defines ? "result" : "no bank"}
                </th>
                {cells((alternative) => (
                  <Wanted
                    mapped={alternative.operands.find((each) => each.operand === operand)}
                    applied={decided && alternative.chosen}
                  />
                ))}
              </tr>
            ))}
            {alternatives.some(({ outcome }) => outcome !== "unpriced") && (
              <>
                <tr>
                  <th scope="row">Own cost</th>
                  {cells(({ cost }) => cost)}
                </tr>
                <tr>
                  <th scope="row">Total</th>
                  {cells((alternative) => (
                    <Total alternative={alternative} decided={decided && several} />
                  ))}
                </tr>
              </>
            )}
          </tbody>
        </table>
      </div>
      <Remarks alternatives={alternatives} />
    </>
  );
}
