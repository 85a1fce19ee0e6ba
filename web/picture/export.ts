// The drawn picture as a file that stands alone: what the style sheets say becomes attributes.

const INHERITED = `fill fill-opacity fill-rule stroke stroke-opacity stroke-width stroke-dasharray
  stroke-linecap stroke-linejoin paint-order font-family font-size font-style font-weight
  text-anchor dominant-baseline visibility`.split(/\s+/);
const OWN: Style = { opacity: "1", display: "inline", "text-decoration": "none" };
/** What browsers allow a canvas. */
const LONGEST_SIDE = 16384;
const MOST_PIXELS = 2 ** 24;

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

function standalone(svg: SVGSVGElement): SVGSVGElement {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  restyle(svg, copy, {});
  // An overlay may reach past the layout.
  const [drawn, laid] = [svg.getBBox(), svg.viewBox.baseVal];
  const [x, y] = [Math.min(laid.x, drawn.x - 8), Math.min(laid.y, drawn.y - 8)].map(Math.floor) as [
    number,
    number,
  ];
  const width = Math.ceil(Math.max(laid.x + laid.width, drawn.x + drawn.width + 8) - x);
  const height = Math.ceil(Math.max(laid.y + laid.height, drawn.y + drawn.height + 8) - y);
  const ground = document.createElementNS(svg.namespaceURI, "rect");
  const fill = getComputedStyle(svg).getPropertyValue("--panel");
  for (const [name, value] of Object.entries({ x, y, width, height, fill }))
    ground.setAttribute(name, String(value));
  for (const [name, value] of Object.entries({ width, height, viewBox: [x, y, width, height] }))
    copy.setAttribute(name, String(value));
  copy.prepend(ground);
  return copy;
}

async function rasterize(file: Blob, width: number, height: number): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(
    2,
    LONGEST_SIDE / Math.max(width, height),
    Math.sqrt(MOST_PIXELS / width / height),
  );
  const canvas = new OffscreenCanvas(
    Math.ceil(width * scale - 0.5) || 1,
    Math.ceil(height * scale - 0.5) || 1,
  );
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function exportPicture(svg: SVGSVGElement, format: "svg" | "png"): Promise<Blob> {
  const copy = standalone(svg);
  const text = printable(new XMLSerializer().serializeToString(copy));
  const file = new Blob([text], { type: "image/svg+xml" });
  return format === "svg"
    ? file
    : rasterize(file, copy.width.baseVal.value, copy.height.baseVal.value);
}
