// Ways to set out what the engine says. The classes "stack" (a column), "cluster" (a row that
// wraps), "muted", "mono" and "link" go with them.
import type { ComponentChildren } from "preact";
import { Fragment } from "preact";
import type { Slot, Tone } from "../picture/contract.ts";

interface Parent {
  children: ComponentChildren;
}

export function Section({ title, children }: Parent & { title: ComponentChildren }) {
  return (
    <section class="stack">
      <h3 class="eyebrow">{title}</h3>
      {children}
    </section>
  );
}

const SHAPES = "●▲■★";

/** A name in a slot's colour, with the slot's shape: a bank, or a source of bits. */
export function Chip({ slot, children }: Parent & { slot: Slot }) {
  const index = slot === "none" ? slot : slot % SHAPES.length;
  return (
    <span class="chip" style={{ "--slot": `var(--slot-${index})` }}>
      <span aria-hidden="true">{index === "none" ? "○" : SHAPES[index]} </span>
      {children}
    </span>
  );
}

export function Badge({ tone = "muted", children }: Parent & { tone?: Tone }) {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function Notice({ tone = "muted", children }: Parent & { tone?: Tone }) {
  return (
    <div class="notice" data-tone={tone}>
      {children}
    </div>
  );
}

/** Names at the left, values at the right. */
export function Facts({ facts }: { facts: readonly (readonly [string, ComponentChildren])[] }) {
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export interface Column<Row> {
  title: string;
  /** Aligned to the right. */
  number?: boolean;
  cell(row: Row, index: number): ComponentChildren;
}

export function Table<Row>(props: {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  /** Tints a row. Say why in one of its cells too. */
  tone?(row: Row, index: number): Tone | undefined;
}) {
  const align = (column: Column<Row>) => (column.number ? "number" : undefined);
  return (
    <table class="table" aria-label={props.label}>
      <thead>
        <tr>
          {props.columns.map((column) => (
            <th key={column.title} scope="col" class={align(column)}>
              {column.title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {props.rows.map((row, index) => (
          <tr key={index} data-tone={props.tone?.(row, index)}>
            {props.columns.map((column) => (
              <td key={column.title} class={align(column)}>
                {column.cell(row, index)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** An engine's complaint, with what it quotes in backticks set as code. */
export function Complaint({ text }: { text: string }) {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}
