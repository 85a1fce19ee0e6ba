// The panels that the first picture does without, loaded together when one of them is opened.
import "./panels.css";

export { Compare } from "./Compare.tsx";
export { Target } from "./Target.tsx";
export { WhatIf } from "./WhatIf.tsx";
