// Fast, Greedy and optimal side by side: their totals, and the registers on which they differ.
import { useReply } from "../../engine/use-answer.ts";
import { Badge, Complaint, Notice, Section, Table } from "../../ui/content.tsx";
import { Segmented } from "../../ui/controls.tsx";
import { RegisterLink } from "../../ui/links.tsx";
import { useScene } from "../scene.ts";
import { BankChip } from "./banks.tsx";
import type { Difference, ModeTotals } from "./protocol.ts";
import { counted, MODES, modeOf, nameOf, rivalOf, setMode } from "./state.ts";

const MOST_ROWS = 100;

function Totals({ totals }: { totals: ModeTotals }) {
  const scene = useScene();
  const { mode, failed, cost, share, crossings, crossings_per_call, splits } = totals;
  return (
    <button
      type="button"
      class="bank-mode"
      aria-pressed={mode === modeOf(scene.options)}
      onClick={() => setMode(scene, mode)}
    >
      <span>{nameOf(mode)}</span>
      <b>{cost}</b>
      <span class="bank-share" style={{ "--share": `${share}%` }} />
      {failed && <Badge tone="bad">fails</Badge>}
      <small>{counted(crossings, "crossing")}</small>
      {crossings > 0 && <small>run ×{crossings_per_call}</small>}
      {splits > 0 && <small>{counted(splits, "split")}</small>}
    </button>
  );
}

function Differences({ differences, count }: { differences: Difference[]; count: number }) {
  if (count === 0) return <p class="muted">All three put every register on the same bank.</p>;
  const columns = [
    { title: "Register", cell: (row: Difference) => <RegisterLink register={row.register} /> },
    ...MODES.map(({ value, label }) => ({
      title: label,
      cell: (row: Difference) => <BankChip bank={row.banks[value]} />,
    })),
  ];
  return (
    <>
      <Table
        label="Registers that differ"
        columns={columns}
        rows={differences.slice(0, MOST_ROWS)}
      />
      {count > MOST_ROWS && (
        <p class="muted">
          The hottest {MOST_ROWS} of {count}.
        </p>
      )}
    </>
  );
}

export function Compare() {
  const scene = useScene();
  const { answer, failure } = useReply({ ask: "regbank_compare" });
  if (failure)
    return (
      <Notice tone="bad">
        <Complaint text={failure.message} />
      </Notice>
    );
  if (!answer) return <p class="muted">Running all three modes…</p>;
  return (
    <div class="stack bank-sections">
      <Section title="Cost of a call">
        <div class="bank-modes">
          {answer.modes.map((totals) => (
            <Totals key={totals.mode} totals={totals} />
          ))}
        </div>
        {!answer.proven && <p class="muted">Optimal is the best found here: it is not proven.</p>}
      </Section>
      <div class="cluster bank-spread">
        Mark on the picture
        <Segmented
          label="Mode to mark on the picture"
          value={rivalOf(scene)}
          choices={MODES.filter(({ value }) => value !== modeOf(scene.session.options))}
          onChange={(against) => scene.setNotes({ against })}
        />
      </div>
      <Differences differences={answer.differences} count={answer.count} />
    </div>
  );
}
