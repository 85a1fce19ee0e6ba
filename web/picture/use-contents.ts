// What the picture asks the engine at each step: the rows that are drawn, and the selected
// register's places. `session` is null while the layout on screen is still that of an earlier run.
import { useMemo, useRef } from "preact/hooks";
import type { Session } from "../engine/session.ts";
import { useReply } from "../engine/use-answer.ts";
import type { Geometry, PictureProps } from "./contract.ts";
import type { Contents } from "./geometry.ts";
import type { Row } from "./protocol.ts";
import { boxOf } from "./use-camera.ts";

const NO_ROWS = { rows: [] as Row[], pending_blocks: [] as number[] };

export function useRows(session: Session | null, at: number, contents: Contents | null) {
  const { answer } = useReply(contents && { ask: "rows", at, groups: contents.groups }, session);
  const kept = useRef(NO_ROWS);
  kept.current = answer ?? kept.current;
  const { rows, pending_blocks: pending } = kept.current;
  return {
    rows: useMemo(() => new Map(rows.map((row) => [row.instruction, row])), [rows]),
    pending,
  };
}

/** Where the selection is, a register's definitions first. `name` changes once they are known. */
export function useSelected(session: Session | null, props: PictureProps, geometry: Geometry) {
  const { at, selected } = props;
  const register = selected?.register?.startsWith("%") ? selected.register : undefined;
  const { answer, fresh } = useReply(register ? { ask: "register", at, register } : null, session);
  const name = useRef("");
  if (fresh || !register) name.current = JSON.stringify(selected);
  return useMemo(() => {
    const places = answer ? [...answer.definitions, ...answer.uses] : [];
    return {
      name: name.current,
      blocks: new Set(places.map((place) => place.block)),
      boxes: [selected, ...places].flatMap((place) => boxOf(geometry, place) ?? []),
    };
  }, [answer, geometry, name.current]);
}
