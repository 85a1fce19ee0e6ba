// Runs inside the page, so that no time includes the way to the browser and back.
export function installProbes() {
  const SHEET = ".picture-sheet:not([aria-hidden]) .cfg";
  /** Between a paint and the next event: a held key repeats, and a finger taps, about this fast. */
  const PAUSES = { held: 30, tapped: 130 };
  const STRETCH = 50;
  const find = (selector) => document.querySelector(selector);

  /** A task posted from an animation frame runs once that frame is painted. */
  const painted = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => scheduler.postTask(resolve, { priority: "user-blocking" })),
    );

  /** Watching every change would itself cost the page a record for each. */
  const SIGNALS = { subtree: true, attributeFilter: ["data-step", "aria-busy"] };
  const ARRIVALS = { ...SIGNALS, childList: true };

  function until(holds, watched) {
    return new Promise((resolve) => {
      const observer = new MutationObserver(check);
      function check() {
        if (!holds()) return;
        observer.disconnect();
        resolve();
      }
      observer.observe(document.body, watched);
      queueMicrotask(check);
    });
  }

  const drawn = () => !find('[aria-busy="true"]') && find(`${SHEET}[data-step]`);
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  async function time(act, done, { pace = "held", watched = SIGNALS } = {}) {
    // From when it is due, so that whatever the page was still doing counts.
    const start = performance.now() + PAUSES[pace];
    await pause(PAUSES[pace]);
    act();
    await until(done, watched);
    await painted();
    return performance.now() - start;
  }

  const paste = (text) => () => {
    const clipboardData = { files: [], getData: () => text };
    dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
  };
  const slider = () => find(".scrubber input");
  const shows = (step) => () =>
    [".why", SHEET].every((pane) => find(pane).dataset.step === String(step));

  function jump(step) {
    const drag = () => Object.assign(slider(), { value: step }).dispatchEvent(new Event("input"));
    return time(drag, shows(step));
  }

  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });

  window.probes = {
    /** Since it was last asked. The browser reports none under 50 ms. */
    longestTask: () => Math.max(0, ...tasks.splice(0).map(({ duration }) => duration)),
    rest: () => until(drawn, ARRIVALS),
    paste: (text) => time(paste(text), drawn, { watched: ARRIVALS }),

    async list(text) {
      const listed = await time(paste(text), () => find(".picker li"), { watched: ARRIVALS });
      const start = performance.now();
      const isRanked = () => !find("dialog [role=status]").textContent.startsWith("Ranking");
      await until(isRanked, { subtree: true, characterData: true });
      return [listed, listed + performance.now() - start];
    },

    /** In stretches spread over the run, each half forward and half back. */
    async steps({ count, pace }) {
      const times = [];
      for (let index = 0; index < count; index++) {
        if (index % STRETCH === 0) {
          await jump(Math.floor((slider().max * (index + STRETCH / 2)) / count));
          await pause(PAUSES.tapped);
        }
        const [key, move] = index % STRETCH < STRETCH / 2 ? ["ArrowRight", 1] : ["ArrowLeft", -1];
        const step = Math.max(0, Math.min(slider().valueAsNumber + move, slider().max));
        const press = () => dispatchEvent(new KeyboardEvent("keydown", { key }));
        times.push(await time(press, shows(step), { pace }));
      }
      return times;
    },

    async jumps(count) {
      const times = [];
      for (let index = 1; index <= count; index++)
        times.push(await jump(Math.ceil(((index * 0.618) % 1) * slider().max)));
      return times;
    },

    async wheel(turn) {
      const frames = 200;
      const at = { clientX: 700, clientY: 450, bubbles: true, cancelable: true };
      const start = performance.now();
      for (let frame = 0; frame < frames; frame++) {
        const deltaY = frame < frames / 2 ? turn.deltaY : -turn.deltaY;
        find(".picture-viewport").dispatchEvent(
          new WheelEvent("wheel", { ...at, ...turn, deltaY }),
        );
        await painted();
      }
      return (frames * 1000) / (performance.now() - start);
    },
  };
}
