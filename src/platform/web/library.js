// The functions of browser.h. Emscripten copies each into player.js by its text, so they share nothing but its names.
// The page supplies Module.canvas and Module.devices.

mergeInto(LibraryManager.library, {
  /** @type {(numbers: number, code: number, codeSize: number) => number} */
  tk_browser_poll: function (numbers, code, codeSize) {
    const eventKinds = ["key", "button", "pointer", "wheel", "finger", "fingerMoved", "blur", "hidden", "shown"];
    const event = Module["devices"].events.shift();
    if (!event) return 0;
    HEAPF32.set([event.x || 0, event.y || 0, event.down ? 1 : 0, event.which || 0], numbers >>> 2);
    stringToUTF8(event.code || "", code, codeSize);
    return eventKinds.indexOf(event.kind) + 1;
  },

  /** @type {(numbers: number) => void} */
  tk_browser_measure: function (numbers) {
    HEAPF32.set(Module["devices"].measure(), numbers >>> 2);
  },

  /** @type {(tag: number, size: number) => void} */
  tk_browser_language: function (tag, size) {
    const parts = /^([a-z]{2,3})(?:-[A-Z][a-z]{3})?(-[A-Z]{2}\b|-\d{3}\b)?/.exec(navigator.language);
    stringToUTF8(parts ? parts[1] + (parts[2] || "") : "", tag, size);
  },

  tk_browser_utc_offset: function () {
    return -60 * new Date().getTimezoneOffset();
  },

  // A character stands for each byte, so that a save takes no more of the quota than its size.
  /** @type {(key: number, bytes: number, size: number) => number} */
  tk_browser_storage_get: function (key, bytes, size) {
    try {
      const text = localStorage.getItem(UTF8ToString(key));
      if (text === null) return -1;
      if (text.length <= size) for (let i = 0; i < text.length; i++) HEAPU8[bytes + i] = text.charCodeAt(i);
      return text.length;
    } catch (blocked) {
      return -1;
    }
  },

  /** @type {(key: number, bytes: number, size: number) => number} */
  tk_browser_storage_set: function (key, bytes, size) {
    let text = "";
    for (let at = 0; at < size; at += 4096)
      text += String.fromCharCode(...HEAPU8.subarray(bytes + at, bytes + Math.min(at + 4096, size)));
    try {
      if (bytes) localStorage.setItem(UTF8ToString(key), text);
      else localStorage.removeItem(UTF8ToString(key));
      return 0;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return allocateUTF8(isFull ? "the browser's storage is full" : "the browser blocks storage for this page");
    }
  },

  /** @type {(prefix: number) => number} */
  tk_browser_storage_list: function (prefix) {
    const start = UTF8ToString(prefix);
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(start));
      return allocateUTF8(keys.sort().map((key) => key.slice(start.length) + "\n").join(""));
    } catch (blocked) {
      return allocateUTF8("");
    }
  },
});
