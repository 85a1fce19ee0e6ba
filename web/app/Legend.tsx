// What the picture's marks mean.
import { PictureLegend } from "../picture/Legend.tsx";
import { Button } from "../ui/controls.tsx";
import { Sentence } from "../ui/links.tsx";
import { toggleLegend } from "./commands.ts";
import { useStore } from "./state.ts";

export function Legend() {
  const { shown } = useStore("shown");
  return (
    <section class="legend" aria-label="Legend">
      <div class="heading">
        <h2 class="eyebrow">Legend</h2>
        <Button look="quiet" icon="close" label="Close the legend" onClick={toggleLegend} />
      </div>
      <dl>
        {shown?.view.legend.map(({ mark, meaning }) => (
          <div key={meaning}>
            <dt>{mark}</dt>
            <dd>
              <Sentence text={meaning} terms />
            </dd>
          </div>
        ))}
      </dl>
      <PictureLegend />
    </section>
  );
}
