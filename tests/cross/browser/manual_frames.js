// Runs before a page, and takes its clock: the game gets a frame only when a test calls step().
{
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  let now = 0;
  Object.assign(window, {
    /** @param {FrameRequestCallback} callback */
    requestAnimationFrame: (callback) => waiting.push(callback),
    step(count = 1, milliseconds = 1000 / 60) {
      for (let i = 0; i < count; i++) {
        now += milliseconds;
        for (const callback of waiting.splice(0)) callback(now);
      }
    },
  });
}
