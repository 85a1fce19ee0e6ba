// Which problem is shown, where it came from, and the function's other problems.
import { useState } from "preact/hooks";
import { useAnswer } from "../../engine/use-answer.ts";
import { Badge, Facts, Notice } from "../../ui/content.tsx";
import { Button, Segmented, Switch } from "../../ui/controls.tsx";
import { RegisterLink } from "../../ui/links.tsx";
import { usePaging } from "../../ui/paging.tsx";
import { Term } from "../../ui/Term.tsx";
import { useScene } from "../scene.ts";
import type { Scene } from "../view.ts";
import { More } from "./Details.tsx";
import type { ListedProblem } from "./protocol.ts";
import { WHAT_IFS } from "./selection.tsx";

const PAGE = 20;

export const SOLVERS = [
  { value: undefined, label: "Worklist", title: "LLVM 22's order of updates" },
  { value: "sweep", label: "Sweep", title: "LLVM 3.7's order of updates" },
  { value: "optimal", label: "Optimal", title: "The lowest cost possible, by minimum cut" },
];

/** Constraints belong to one live range, so they do not follow to another. */
export const showProblem = ({ setOptions }: Pick<Scene, "setOptions">, problem: number) =>
  setOptions({ problem, register: undefined, constraint: undefined }, "end");

export function Toolbar() {
  const { options, setOptions, openPanel, notes, setNotes } = useScene();
  const outcome = useAnswer({ ask: "spill_outcome" });
  const solved = outcome?.solved;
  const source = outcome?.assumed ? "Assumed" : "Recorded";
  const candidate = solved?.compact ? "compact" : outcome?.assumed ? null : solved?.candidate;
  return (
    <>
      {outcome && (
        <Badge tone={outcome.assumed ? "warning" : "good"}>
          <Term of={`${source} problem`}>{source}</Term>
        </Badge>
      )}
      {solved && (
        <Button title="Choose another problem" onClick={() => openPanel("problems")}>
          <code>{[solved.register, candidate].filter(Boolean).join(" → ")}</code>
        </Button>
      )}
      <Segmented
        label="Solver"
        value={options.solver === "worklist" ? undefined : options.solver}
        choices={SOLVERS}
        onChange={(solver) => setOptions({ solver }, "end")}
      />
      <Switch
        label="All code"
        checked={notes.code === "all"}
        onChange={(on) => setNotes({ code: on ? "all" : undefined })}
      />
    </>
  );
}

export function Introduction() {
  const outcome = useAnswer({ ask: "spill_outcome" });
  if (!outcome) return null;
  const { solved, assumed } = outcome;
  if (!solved)
    return (
      <Notice>
        {assumed
          ? "No virtual register lives across blocks here, so there is nothing to place."
          : "The recording has no problem for this function."}
      </Notice>
    );
  return (
    <>
      <p>
        Each <Term of="bundle" /> of edges has to carry <RegisterLink register={solved.original} />{" "}
        either in a register or on the stack. The blocks pull on the bundles at their borders, and
        the bundles decide one at a time.
      </p>
      <Facts
        facts={[
          ["Candidate", solved.candidate],
          [
            "Problem",
            assumed
              ? "Assumed: only calls interfere, until you say otherwise"
              : "Recorded from a real compile",
          ],
          ["Threshold", `${solved.threshold} × entry frequency`],
        ]}
      />
    </>
  );
}

function Row(props: { each: ListedProblem; assumed: boolean; shown: boolean; onChoose(): void }) {
  const { each, assumed, shown, onChoose } = props;
  return (
    <li>
      <button type="button" aria-current={shown} onClick={onChoose}>
        <code>{each.register}</code>
        {each.register !== each.original && <span class="muted">of {each.original}</span>}
        {!assumed && <code>{each.compact ? "compact" : each.candidate}</code>}
        {each.taken && <Badge tone="good">committed</Badge>}
        {each.crosses_call && <Badge>call</Badge>}
        {each.in_loop && <Badge>loop</Badge>}
        {each.gap && <Badge tone="warning">gap {each.gap}</Badge>}
        <span class="muted">{each.cost ? `cost ${each.cost}` : "given up"}</span>
      </button>
    </li>
  );
}

export function Problems() {
  const { options, setOptions } = useScene();
  const [text, setText] = useState("");
  const outcome = useAnswer({ ask: "spill_outcome" });
  const list = useAnswer({ ask: "spill_problems", text: text.trim() });
  const isShown = (each: ListedProblem) => each.problem === outcome?.solved?.problem;
  const { listed, showMore } = usePaging(list?.problems ?? [], PAGE, isShown);
  if (!outcome || !list) return null;
  return (
    <div class="stack">
      <input
        class="input"
        type="search"
        aria-label="Filter the problems"
        placeholder={outcome.assumed ? "Filter by register" : "Filter by register or candidate"}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      {outcome.assumed && (
        <Switch
          label="Form the compact region"
          checked={options.compact === true}
          onChange={(on) => setOptions({ compact: on || undefined }, "end")}
        />
      )}
      <ul class="spill-problems" aria-label="Problems">
        {listed.map((each) => (
          <Row
            key={each.problem}
            each={each}
            assumed={outcome.assumed}
            shown={isShown(each)}
            onChoose={() => showProblem({ setOptions }, each.problem)}
          />
        ))}
      </ul>
      {WHAT_IFS.some((name) => options[name]) && (
        <p class="muted">These costs are from before the what-ifs.</p>
      )}
      {list.count === 0 && <p class="muted">No problem matches.</p>}
      <div class="cluster">
        <More shown={listed.length} count={list.count} />
        {showMore}
      </div>
    </div>
  );
}
