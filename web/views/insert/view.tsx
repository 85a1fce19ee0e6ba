// HexagonGenInsert's view.
import "./bits.css";
import "./panels.css";
import type { View } from "../view.ts";
import { CandidatesPanel } from "./Candidates.tsx";
import { Canvas, ROOM } from "./Canvas.tsx";
import { DiffPanel } from "./Diff.tsx";
import { FunnelPanel } from "./Funnel.tsx";
import { OptionsPanel, Toolbar } from "./Options.tsx";
import type { Details } from "./protocol.ts";
import { subjectOf } from "./subject.ts";
import { GLOSSARY, LEGEND, predict } from "./teaching.tsx";
import { Introduction, Outcome, StepDetails, WhyNot } from "./Why.tsx";

const view: View<Details> = {
  Canvas,
  Toolbar,
  Details: StepDetails,
  Introduction,
  Outcome,
  Selected: WhyNot,
  learnFirst: (session) => session.learn({ ask: "layout", ...ROOM }),
  async decidingStep(session, selection) {
    const subject = subjectOf(selection);
    if (!subject) return null;
    const { register, candidate } = subject;
    if (candidate === undefined)
      return (await session.ask({ ask: "insert_why_not", register })).step || null;
    const page = await session.ask({ ask: "insert_candidates", register, first: candidate });
    return page.candidates[candidate - page.first]?.settled_at;
  },
  panels: [
    { id: "funnel", title: "Funnel", Content: FunnelPanel },
    { id: "candidates", title: "Candidates", Content: CandidatesPanel },
    { id: "diff", title: "Diff", Content: DiffPanel },
    { id: "options", title: "Options", Content: OptionsPanel },
  ],
  legend: LEGEND,
  glossary: GLOSSARY,
  commands: ({ options, setOptions, step, select }) => [
    {
      title: `Select with ${options.has0 ? "all0" : "has0"}`,
      run: () => setOptions({ has0: !options.has0 || undefined }),
    },
    {
      title: "Why not? Ask about this step's register",
      run: () => step?.register && select({ kind: "register", register: step.register }),
    },
  ],
  predict,
};

export default view;
