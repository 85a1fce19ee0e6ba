// Line icons on a grid of 16.
const PATHS = {
  back: "M10 3 5 8l5 5",
  forward: "m6 3 5 5-5 5",
  down: "m4 6 4 4 4-4",
  up: "m4 10 4-4 4 4",
  play: "M5 3v10l8-5z",
  pause: "M5.5 3v10m5-10v10",
  nextNotable: "M1.5 4l4 4-4 4M11 4.5 14.5 8 11 11.5 7.5 8z",
  previousNotable: "M14.5 4l-4 4 4 4M5 4.5 8.5 8 5 11.5 1.5 8z",
  close: "m4 4 8 8m0-8-8 8",
  check: "m3 8.5 3.5 3.5L13 4.5",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0m-1.2 3.3L14 14",
  edit: "m2.5 13.5.7-3.2L11 2.5 13.5 5l-7.8 7.8z",
  share: "M8 10V2M5 5l3-3 3 3M3 9v4.5h10V9",
  download: "M8 2v8M5 7l3 3 3-3M3 13.5h10",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  gallery: "M2.5 2.5h4v4h-4zm7 0h4v4h-4zm-7 7h4v4h-4zm7 0h4v4h-4z",
  present: "M2 2.5h12v8H2zM8 10.5v3m-3 0h6",
  theme: "M13.5 9.5a5.7 5.7 0 1 1-7-7 5.2 5.2 0 0 0 7 7",
  help: "M14.5 8a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M6.2 6.3C6.5 4.2 10 4.3 9.8 6.5 9.7 7.7 8 7.8 8 9m0 2.3v.1",
  legend:
    "M4 2.5 5.8 4.3 4 6.1 2.2 4.3zM8.5 4.3H14M5.6 11.5a1.6 1.6 0 1 1-3.2 0 1.6 1.6 0 0 1 3.2 0m2.9 0H14",
  menu: "M2.5 4h11m-11 4h11m-11 4h11",
  leftPane: "M2 3h12v10H2zm4 0v10",
  rightPane: "M2 3h12v10H2zm8 0v10",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
