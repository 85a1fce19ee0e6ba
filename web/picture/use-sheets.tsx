// Fills the two sheets: the one on screen at each render, and the spare one while the user reads.
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { usePreparation } from "../engine/use-answer.ts";
import { useRefresh } from "../ui/refresh.ts";
import { Drawing, type Subject } from "./Drawing.tsx";
import { contentsFinder } from "./geometry.ts";
import { MARGIN } from "./sheets.ts";
import type { useCamera } from "./use-camera.ts";
import { learnContents } from "./use-contents.ts";

export function useSheets(
  props: Subject,
  { sheets, frame, frameFollowing }: ReturnType<typeof useCamera>,
) {
  const { session, geometry, fresh } = props;
  const refresh = useRefresh();
  const held = useMemo(
    () => ({
      contentsOf: contentsFinder(geometry.layout),
      /** Preact leaves alone an element that it has seen before, so the spare one costs nothing. */
      drawings: [null, null] as ComponentChildren[],
      /** The step from which the spare sheet was last filled. The first to want it has it. */
      claimedAt: -1,
    }),
    [geometry],
  );
  const contents = held.contentsOf(frame);
  held.drawings[sheets.front] = useMemo(
    () => frame && contents && <Drawing {...props} frame={frame} contents={contents} />,
    [props, frame, contents],
  );

  async function prepare(at: number, current: Subject["current"]) {
    const isAhead = () => session.position === props.at && held.claimedAt !== props.at;
    const next = frameFollowing(current, isAhead() ? MARGIN.ahead : MARGIN.jumping);
    const contents = held.contentsOf(next);
    if (!next || !contents) return;
    const from = sheets.shown;
    await learnContents(props, contents, at);
    if (!isAhead() || next === from || sheets.shown !== from) return;
    held.claimedAt = props.at;
    sheets.spare = next;
    held.drawings[1 - sheets.front] = (
      <Drawing {...props} at={at} current={current} frame={next} contents={contents} />
    );
    refresh();
  }
  usePreparation(fresh ? session : null, (step) => [prepare(step?.step ?? 0, step ?? undefined)]);

  const elements = held.drawings.map((drawing, index) => (
    <div key={index} class="picture-sheet" aria-hidden={index !== sheets.front || undefined}>
      {drawing}
    </div>
  ));
  return { contents, elements };
}
