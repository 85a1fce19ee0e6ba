// What the picture's own marks mean, whichever pass is shown.
import type { ComponentChildren } from "preact";

const ENTRIES: [ComponentChildren, string][] = [
  [
    <path class="cfg-line cfg-hot" d="M2 8h28" stroke-width={3} />,
    "The hot path. Wider edges are taken more often.",
  ],
  [
    <g class="cfg-loop">
      <rect x={2} y={1} width={28} height={14} rx={4} fill-opacity={0.1} />
    </g>,
    "A loop, with its back edge on the left. Dashed if it has several entries.",
  ],
  [
    <text x={5} y={12}>
      ×32
    </text>,
    "How often a block runs, per run of the entry.",
  ],
  [<path class="ink-accent" d="M12 2.5l8 5.5-8 5.5z" />, "The instruction of this step."],
  [
    <rect class="cfg-definition" x={4} y={2} width={24} height={12} rx={3} />,
    "The selected register's definition. Its uses have thinner outlines.",
  ],
  [<path class="cfg-vacancy" d="M2 8h28" />, "Room for what a later step adds."],
];

export function PictureLegend() {
  return (
    <ul class="picture-legend">
      {ENTRIES.map(([sample, meaning]) => (
        <li key={meaning}>
          <svg class="cfg" width={32} height={16} aria-hidden="true">
            {sample}
          </svg>
          {meaning}
        </li>
      ))}
    </ul>
  );
}
