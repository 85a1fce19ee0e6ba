/** Resolves once the next frame has been painted. In a hidden tab, that is when it is next shown. */
export const afterPaint = () =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
