// Keeps a step cheap: of the hundreds of rows and edges on screen, only a few change.
import { Component, type ComponentChildren } from "preact";

interface Props {
  /** All that `draw` reads. */
  inputs: readonly unknown[];
  draw: () => ComponentChildren;
}

export class Memo extends Component<Props> {
  override shouldComponentUpdate({ inputs }: Props): boolean {
    return inputs.some((input, index) => input !== this.props.inputs[index]);
  }

  render(): ComponentChildren {
    return this.props.draw();
  }
}
