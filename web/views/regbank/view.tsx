// RegBankSelect's view. The panels that the first picture does not need are loaded when opened.
import { lazy } from "../../ui/Boundary.tsx";
import type { View } from "../view.ts";
import { withTarget } from "./banks.tsx";
import { Canvas, ROOM } from "./Canvas.tsx";
import { Crossings } from "./Crossings.tsx";
import { Details } from "./Details.tsx";
import { GLOSSARY, LEGEND, predict } from "./guide.tsx";
import { Selected } from "./Selected.tsx";
import { Introduction, Outcome } from "./Summaries.tsx";
import { MODES, setMode } from "./state.ts";
import { Toolbar } from "./Toolbar.tsx";
import "./regbank.css";

const deferred = (name: keyof typeof import("./panels.ts")) =>
  withTarget(lazy(async () => (await import("./panels.ts"))[name]));

const view: View = {
  Canvas: withTarget(Canvas),
  Toolbar: withTarget(Toolbar),
  Details: withTarget(Details),
  Introduction: withTarget(Introduction),
  Outcome,
  Selected: withTarget(Selected),
  panels: [
    { id: "crossings", title: "Crossings", Content: withTarget(Crossings) },
    { id: "compare", title: "Compare", Content: deferred("Compare") },
    { id: "what-if", title: "What if", Content: deferred("WhatIf") },
    { id: "target", title: "Target", Content: deferred("Target") },
  ],
  legend: LEGEND,
  glossary: GLOSSARY,
  predict,

  async decidingStep(session, selection) {
    if (selection.kind !== "register" || !selection.register.startsWith("%")) return null;
    return (await session.ask({ ask: "regbank_decided", register: selection.register })).step;
  },

  learnFirst: (session) =>
    Promise.all([
      session.learn({ ask: "layout", ...ROOM }),
      session.learn({ ask: "regbank_target" }),
    ]),

  async openingStep(session) {
    const { crossings } = await session.learn({
      ask: "regbank_crossings",
      at: session.summary.steps,
    });
    return crossings.find(({ avoidable }) => avoidable)?.step;
  },

  commands: (scene) =>
    MODES.map(({ value, label }) => ({
      title: `Use ${label} mode`,
      run: () => setMode(scene, value),
    })),
};

export default view;
