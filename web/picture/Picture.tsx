// The CFG of the session's function, with its instructions inside the blocks.
import type { PictureProps } from "./contract.ts";

export function Picture(_props: PictureProps) {
  return <div class="picture" />;
}
