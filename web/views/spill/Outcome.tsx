// The result: LLVM's answer beside the optimum, and the spill code with its cost.
import { useAnswer } from "../../engine/use-answer.ts";
import { Notice, Section, Table } from "../../ui/content.tsx";
import { BlockLink, Sentence } from "../../ui/links.tsx";
import { Term } from "../../ui/Term.tsx";
import { useScene } from "../scene.ts";
import { More } from "./Details.tsx";
import type { CostItem, Placement, Solved } from "./protocol.ts";
import { BundleLink } from "./selection.tsx";

const MOST_ROWS = 40;

function SpillCode({ placement }: { placement: Placement }) {
  const { spill_code: items, cost } = placement;
  if (!items.length) return <p class="muted">None is needed.</p>;
  const what = ({ kind, block, bundle }: CostItem) => (
    <span class="spill-nowrap">
      {kind}{" "}
      {block === undefined ? (
        `on EB#${bundle}`
      ) : (
        <>
          in <BlockLink block={block} />
        </>
      )}
    </span>
  );
  const why = (item: CostItem) => (
    <span class="muted">
      {item.reason}{" "}
      {item.static && (
        <>
          (<Term of="static cost">static</Term>)
        </>
      )}
    </span>
  );
  return (
    <>
      <Table
        label="Spill code"
        rows={items.slice(0, MOST_ROWS)}
        columns={[
          { title: "What", cell: what },
          { title: "Because", cell: why },
          { title: "Cost", number: true, cell: (item) => item.cost },
        ]}
      />
      <More shown={MOST_ROWS} count={items.length} />
      <p class="spill-total">
        <span>Total, × entry frequency</span> <b>{cost}</b>
      </p>
    </>
  );
}

function Comparison({ solved }: { solved: Solved }) {
  const { options, setOptions } = useScene();
  const { llvm, optimum, differing } = solved;
  const optimal = options.solver === "optimal";
  const rows = [
    { name: "Cost", cells: [<b key="l">{llvm.cost}</b>, <b key="o">{optimum.cost}</b>] },
    ...differing.slice(0, 8).map(({ bundle, ...states }, index) => ({
      name: index ? "" : "Differs ≠",
      cells: [states.llvm, states.optimum].map((state) => (
        <BundleLink key={state} bundle={bundle} state={state} />
      )),
    })),
  ];
  return (
    <>
      <Table
        label="LLVM's answer and the optimum"
        rows={rows}
        columns={[
          { title: "Answer", cell: ({ name }) => name },
          { title: "LLVM 22", number: true, cell: ({ cells }) => cells[0] },
          { title: "Optimum", number: true, cell: ({ cells }) => cells[1] },
        ]}
      />
      <More shown={8} count={differing.length} />
      {!solved.whole_range && (
        <p class="muted">
          The recording has no live range, so the optimum leaves out any block that LLVM's region
          never reached.
        </p>
      )}
      <button
        type="button"
        class="link"
        onClick={() => setOptions({ solver: optimal ? undefined : "optimal" }, "end")}
      >
        {optimal ? "Show LLVM's answer" : "Show the optimum"}
      </button>
    </>
  );
}

export function Outcome() {
  const solved = useAnswer({ ask: "spill_outcome" })?.solved;
  if (!solved) return null;
  return (
    <>
      <Notice tone={solved.gap ? "warning" : solved.llvm.answered ? "good" : "muted"}>
        {solved.verdict} <Sentence text={solved.decision} />
      </Notice>
      {solved.gap && <Comparison solved={solved} />}
      {solved.shown.answered && (
        <Section title="Spill code">
          <SpillCode placement={solved.shown} />
        </Section>
      )}
    </>
  );
}
