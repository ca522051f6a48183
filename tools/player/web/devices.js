// The keyboard, mouse, touch screen and the tab's visibility, as a queue of events that the player takes each frame.

const MAX_FINGERS = 10;
const MAX_SIDE = 4096; // nearly every driver draws on a canvas of this size
const BROWSER_KEYS = ["F5", "F11", "F12"];
const NOTCHES_PER_UNIT = [1 / 100, 1 / 3, 1]; // by a wheel event's deltaMode: pixels, lines, pages

/** @implements {PageDevices} */
export class Devices {
  /** @type {DeviceEvent[]} */
  events = [];
  /** Whether the game takes input. Otherwise the keys are the page's, and nothing piles up. */
  active = false;
  /** The browser's id of each finger that is down, by its number less one. @type {(number | null)[]} */
  fingers = Array(MAX_FINGERS).fill(null);
  /** The id of the finger that also acts as the mouse. @type {number | null} */
  mouseFinger = null;
  /** Keys that went down under Command, for which macOS reports no release. @type {Set<string>} */
  commanded = new Set();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    for (const type of /** @type {const} */ (["keydown", "keyup"])) addEventListener(type, (e) => this.onKey(e));
    // The window hears a drag that leaves the canvas.
    canvas.addEventListener("mousedown", (event) => this.onButton(event));
    addEventListener("mouseup", (event) => this.onButton(event));
    addEventListener("mousemove", (event) => this.push({ kind: "pointer", ...this.place(event) }));
    canvas.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"]))
      canvas.addEventListener(type, (event) => this.onTouch(event), { passive: false });
    addEventListener("blur", () => this.letGo("blur"));
    document.addEventListener("visibilitychange", () => this.letGo(document.hidden ? "hidden" : "shown"));
  }

  /** @param {DeviceEvent} event */
  push(event) {
    if (this.active) this.events.push(event);
  }

  /** @returns {[number, number, number]} */
  measure() {
    const { canvas } = this;
    const box = canvas.getBoundingClientRect();
    const density = Math.min(devicePixelRatio, MAX_SIDE / Math.max(box.width, box.height, 1));
    const [width, height] = [Math.round(box.width * density), Math.round(box.height * density)];
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    return [width, height, density];
  }

  /** A point of the page, in the canvas's pixels. @param {{clientX: number, clientY: number}} point */
  place({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: ((clientX - box.left) * this.canvas.width) / (box.width || 1),
      y: ((clientY - box.top) * this.canvas.height) / (box.height || 1),
    };
  }

  /** @param {"blur" | "hidden" | "shown"} kind */
  letGo(kind) {
    this.fingers.fill(null);
    this.mouseFinger = null;
    this.push({ kind });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!this.active) return;
    const { code } = event;
    const down = event.type === "keydown";
    const isShortcut = (event.ctrlKey || event.metaKey) && /^(Key|Digit|Minus|Equal|Tab)/.test(code);
    if (!isShortcut && !BROWSER_KEYS.includes(code)) event.preventDefault(); // or arrows and Space would scroll
    if (!event.repeat) this.push({ kind: "key", code, down });
    if (down && event.metaKey) this.commanded.add(code);
    if (event.metaKey) return;
    for (const stuck of this.commanded) this.push({ kind: "key", code: stuck, down: false });
    this.commanded.clear();
  }

  /** @param {MouseEvent} event */
  onButton(event) {
    if (event.button !== 0 && event.target === this.canvas) event.preventDefault(); // scrolling, or going back
    if (event.type === "mousedown") this.canvas.focus();
    this.push({ kind: "button", which: event.button, down: event.type === "mousedown", ...this.place(event) });
  }

  /** @param {WheelEvent} event */
  onWheel(event) {
    event.preventDefault();
    const scale = NOTCHES_PER_UNIT[event.deltaMode];
    this.push({ kind: "wheel", x: event.deltaX * scale, y: -event.deltaY * scale });
  }

  /** @param {TouchEvent} event */
  onTouch(event) {
    if (event.cancelable) event.preventDefault(); // or the browser would send a click of its own
    if (event.type === "touchstart") this.canvas.focus();
    for (const touch of event.changedTouches) this.moveFinger(event.type, touch);
  }

  /** @param {string} type @param {Touch} touch */
  moveFinger(type, touch) {
    const down = type === "touchstart";
    const index = this.fingers.indexOf(down ? null : touch.identifier);
    if (index < 0) return;
    if (down && this.fingers.every((id) => id === null)) this.mouseFinger = touch.identifier;
    const isMouse = touch.identifier === this.mouseFinger;
    const moved = type === "touchmove";
    const at = this.place(touch);
    this.push({ kind: moved ? "fingerMoved" : "finger", which: index + 1, down, ...at });
    if (isMouse) this.push({ kind: moved ? "pointer" : "button", which: 0, down, ...at });
    if (moved) return;
    this.fingers[index] = down ? touch.identifier : null;
    if (isMouse && !down) this.mouseFinger = null;
  }
}
