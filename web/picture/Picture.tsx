// The CFG of a session's function, with its instructions inside the blocks.
import { useImperativeHandle, useLayoutEffect, useMemo } from "preact/hooks";
import type { QuestionName } from "../engine/questions.ts";
import { useReply } from "../engine/use-answer.ts";
import { Memo } from "../ui/Memo.tsx";
import type { Camera } from "./camera.ts";
import type { DressedProps, PictureControls } from "./contract.ts";
import type { Subject } from "./Drawing.tsx";
import { geometryOf, middle } from "./geometry.ts";
import { pointIn, pressKey, ZOOM_STRIDE } from "./gestures.ts";
import { Minimap } from "./Minimap.tsx";
import { pick } from "./pick.ts";
import { unpack } from "./unpack.ts";
import { boxOf, useCamera } from "./use-camera.ts";
import { useSelected } from "./use-contents.ts";
import { useSheets } from "./use-sheets.tsx";
import "./picture.css";

export function Picture<Name extends QuestionName>(props: DressedProps<Name>) {
  const { answer, failure, fresh } = useReply({ ask: "layout", ...props.room }, props.session);
  const geometry = useMemo(() => answer && geometryOf(unpack(answer)), [answer]);
  return (
    <div class="picture" aria-busy={!fresh}>
      {geometry?.layout.blocks.length ? (
        <Stage key={geometry.layout.function} {...props} geometry={geometry} fresh={fresh} />
      ) : (
        <p class="picture-note">
          {failure ? `No picture: ${failure.message}.` : answer && "This function has no blocks."}
        </p>
      )}
    </div>
  );
}

function controlsOf(props: Subject, stage: ReturnType<typeof useCamera>): PictureControls {
  const { camera, viewport } = stage;
  const readable = props.magnify ?? 1;
  const steer = (): Camera => Object.assign(camera, { steered: true });
  return {
    fit: () => steer().fit(readable),
    zoomBy: (factor) => steer().zoom(factor),
    reveal(place) {
      const box = boxOf(props.geometry, place);
      if (!box) return;
      steer().centre(middle(box), camera.scale < 0.6 ? 0.85 * readable : camera.scale);
      camera.follow(box);
    },
    focus: () => viewport.current?.focus(),
    export: async (format, onShare) =>
      (await import("./export.tsx")).exportPicture(props, format, onShare),
  };
}

function Stage(props: Omit<Subject, "mentioning">) {
  const { geometry, magnify = 1 } = props;
  const { layout } = geometry;
  const session = props.fresh ? props.session : null;
  const current = boxOf(geometry, props.current);
  const stage = useCamera(geometry, magnify, props.current);
  const { camera, viewport, frame } = stage;
  const selected = useSelected(session, props, geometry);
  const subject = useMemo(() => ({ ...props, mentioning: selected.blocks }), [props, selected]);
  const { contents, elements } = useSheets(subject, stage);
  const controls = controlsOf(subject, stage);
  useImperativeHandle(props.controls ?? null, () => controls);
  useLayoutEffect(() => {
    const [first] = selected.boxes;
    if (first && frame && !selected.boxes.some((box) => camera.shows(box))) camera.follow(first);
  }, [selected.name]);

  function click(event: MouseEvent) {
    const { x, y } = pointIn(event.currentTarget as Element, event);
    const point = { x: camera.view.x + x / camera.scale, y: camera.view.y + y / camera.scale };
    const picked = pick(event.target as Element, point, contents?.blocks ?? []);
    if (picked !== undefined) props.onPick?.(picked);
  }

  return (
    <>
      <div
        class="picture-viewport"
        ref={viewport}
        role="application"
        aria-roledescription="control-flow graph"
        aria-label={`${layout.function}: ${layout.blocks.length} blocks. Up, down and Shift with an arrow pan; plus and minus zoom; 0 fits.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys
        tabIndex={0}
        onClick={click}
        onKeyDown={(event) => pressKey(camera, magnify, event)}
      >
        {elements}
      </div>
      <Minimap layout={layout} camera={camera} current={current} selected={selected.boxes} />
      <Memo inputs={[magnify]} draw={() => <ZoomButtons controls={controls} />} />
    </>
  );
}

function ZoomButtons({ controls }: { controls: PictureControls }) {
  return (
    <div class="picture-zoom">
      <ZoomButton name="Zoom in" icon="M3 8h10M8 3v10" act={() => controls.zoomBy(ZOOM_STRIDE)} />
      <ZoomButton name="Zoom out" icon="M3 8h10" act={() => controls.zoomBy(1 / ZOOM_STRIDE)} />
      <ZoomButton
        name="Fit the picture"
        icon="M2 6V2h4m4 0h4v4m0 4v4h-4m-4 0H2v-4"
        act={controls.fit}
      />
    </div>
  );
}

function ZoomButton({ name, icon, act }: { name: string; icon: string; act: () => void }) {
  return (
    <button type="button" aria-label={name} title={name} onClick={act}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={icon} />
      </svg>
    </button>
  );
}
