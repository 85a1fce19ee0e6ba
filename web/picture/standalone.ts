// A drawing as markup that stands alone: what the style sheets say becomes attributes.

const INHERITED = `fill fill-opacity fill-rule stroke stroke-opacity stroke-width stroke-dasharray
  stroke-linecap stroke-linejoin paint-order font-family font-size font-style font-weight
  text-anchor dominant-baseline visibility`.split(/\s+/);
const OWN: Style = { opacity: "1", display: "inline", "text-decoration": "none" };

type Style = Record<string, string>;

function styleOf(element: Element): Style {
  const computed = getComputedStyle(element);
  const style = Object.fromEntries(
    [...INHERITED, "opacity"].map((name) => [name, computed.getPropertyValue(name)]),
  );
  const display = computed.display === "none" ? "none" : "inline";
  return { ...style, display, "text-decoration": computed.textDecorationLine };
}

/** XML has no way to write most control characters. */
const printable = (text: string) =>
  text.replace(/[^\t\n -\u{FFFD}\u{10000}-\u{10FFFF}]/gu, "\uFFFD");

/** Among the rows, an element's name and class settle its style under a parent's. */
const rowStyles = new WeakMap<Style, Map<string, Style>>();

function rowStyleOf(element: Element, inherited: Style): Style {
  const known = rowStyles.get(inherited) ?? new Map<string, Style>();
  const key = `${element.localName} ${element.getAttribute("class")}`;
  const style = known.get(key) ?? styleOf(element);
  rowStyles.set(inherited, known.set(key, style));
  return style;
}

function restyle(original: Element, copy: Element, inherited: Style, amongRows = false): void {
  if (original.localName === "title") return;
  const style = amongRows ? rowStyleOf(original, inherited) : styleOf(original);
  const width = copy.getAttribute("data-width");
  // Whatever monospace font the reader has, the text fits its block.
  if (width) {
    copy.setAttribute("textLength", width);
    copy.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  for (const name of copy.getAttributeNames())
    if (name in style || /^(class|style|tabindex|data-.*)$/.test(name)) copy.removeAttribute(name);
  for (const name in style)
    if (style[name] !== (OWN[name] ?? inherited[name])) copy.setAttribute(name, style[name] ?? "");
  if (original.localName === "text") copy.setAttribute("xml:space", "preserve");
  const copies = [...copy.children];
  [...original.children].forEach((child, index) => {
    restyle(child, copies[index] as Element, style, amongRows || original.matches(".cfg-rows"));
  });
}

export const markupOf = (element: Element) =>
  printable(new XMLSerializer().serializeToString(element));

/** The bare root, and the markup of each of its children. */
export function standalone(svg: SVGSVGElement): { root: Element; layers: string[] } {
  const root = svg.cloneNode(true) as SVGSVGElement;
  restyle(svg, root, {});
  const layers = [...root.children].map((layer) => (layer.firstChild ? markupOf(layer) : ""));
  root.replaceChildren();
  return { root, layers };
}
