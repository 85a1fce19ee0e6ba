// SpillPlacement's view: edge bundles deciding between a register and the stack.
import type { LegendEntry, View } from "../view.ts";
import { Canvas, roomOf } from "./Canvas.tsx";
import { StepDetails } from "./Details.tsx";
import { GLOSSARY } from "./glossary.ts";
import { Outcome } from "./Outcome.tsx";
import { Introduction, Problems, SOLVERS, Toolbar } from "./Problems.tsx";
import type { Details, State } from "./protocol.ts";
import { Selected } from "./Selected.tsx";
import { nextPause } from "./Strip.tsx";
import { bundleOf } from "./selection.tsx";
import { Bar, Capsule, Inline, Lock } from "./shapes.tsx";
import { WhatIfs } from "./WhatIf.tsx";
import "./spill.css";

const STATES: State[] = ["register", "stack", "undecided"];

const MARKS: [LegendEntry["mark"], string][] = [
  [<Capsule key="r" state="register" />, "A bundle that keeps the value in a register"],
  [<Capsule key="s" state="stack" />, "A bundle that keeps it on the stack"],
  [<Capsule key="u" state="undecided" />, "An undecided bundle, which ends on the stack"],
  [<Capsule key="c" state="register" ring />, "The bundle being updated"],
  [
    <Bar key="b" bar={[30, 30, 50, 50]} half={19} thickness={5} />,
    "Pull toward the stack (left) and a register (right): solid for bias, striped for neighbours",
  ],
  [
    <g key="l" class="tie">
      <path d="M-16 0h32" stroke-width={3} />
      <circle cx={-16} r={3.5} />
    </g>,
    "A link through a transparent block; wider for a higher frequency",
  ],
  [<Lock key="m" x={0} />, "MustSpill: a register is impossible here"],
  [
    <text key="d" y={5} text-anchor="middle" fill="var(--bad)">
      ◆
    </text>,
    "A spill or a reload that the answer implies, with its cost",
  ],
  [
    <text key="n" y={5} text-anchor="middle" fill="var(--text)">
      ≠
    </text>,
    "LLVM's answer and the optimum differ in this bundle",
  ],
];

const view: View<Details> = {
  Canvas,
  Toolbar,
  Details: StepDetails,
  Introduction,
  Outcome,
  Selected,
  panels: [
    { id: "problems", title: "Problems", Content: Problems },
    { id: "what-if", title: "What if", Content: WhatIfs },
  ],
  legend: MARKS.map(([mark, meaning]) => ({
    mark: (
      <Inline width={40} height={28}>
        {mark}
      </Inline>
    ),
    meaning,
  })),
  glossary: GLOSSARY,

  async learnFirst(session, notes) {
    const { solved } = await session.learn({ ask: "spill_outcome" });
    await session.learn({ ask: "layout", ...roomOf(solved, notes) });
  },

  async decidingStep(session, selection) {
    const bundle = bundleOf(selection);
    if (bundle === undefined) return null;
    return (await session.ask({ ask: "spill_bundle", bundle })).deciding_step || null;
  },

  commands: ({ session, position, goTo, setOptions, openPanel }) => [
    {
      title: "Run one whole iterate",
      key: "i",
      async run() {
        const { solved } = await session.ask({ ask: "spill_outcome" });
        goTo((solved && nextPause(solved, position)) ?? position);
      },
    },
    { title: "Choose another register or candidate", run: () => openPanel("problems") },
    ...SOLVERS.map(({ value: solver, label, title }) => ({
      title: `Solver: ${label} (${title})`,
      run: () => setOptions({ solver }, "end"),
    })),
  ],

  predict: ({ details: { update } }) =>
    update
      ? {
          question: `EB#${update.bundle} weighs its bias and its neighbours. Where does it go?`,
          choices: ["To the register", "To the stack", "It is undecided"],
          answer: STATES.indexOf(update.state),
        }
      : null,
};

export default view;
