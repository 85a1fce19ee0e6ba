// Keeps a step cheap: of the hundreds of rows and edges on screen, only a few change.
import { Component, type ComponentChildren } from "preact";

interface Props {
  /** All that `draw` reads, as plain data. */
  inputs: readonly unknown[];
  draw: () => ComponentChildren;
}

function isAlike(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const [one, other] = [a as Record<string, unknown>, b as Record<string, unknown>];
  if (Array.isArray(a)) {
    for (let index = 0; index < a.length; index++)
      if (!isAlike(a[index], other[index])) return false;
    return a.length === other.length;
  }
  for (const key in one) if (!isAlike(one[key], other[key])) return false;
  for (const key in other) if (!(key in one)) return false;
  return true;
}

export class Memo extends Component<Props> {
  override shouldComponentUpdate({ inputs }: Props): boolean {
    return !isAlike(inputs, this.props.inputs);
  }

  render(): ComponentChildren {
    return this.props.draw();
  }
}
