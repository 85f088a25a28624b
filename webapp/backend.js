// The single file's backend: it hands the page's requests to Python, in a worker.
"use strict";
window.builtInBackend = {
  canRun: Boolean(window.WebAssembly && window.Worker && window.DecompressionStream),
  failure: "This browser could not run the program. Reload the page, or try a newer browser.",
  waiting: [],

  async start() {
    if (document.readyState === "loading") {
      await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    }
    const parts = [...document.querySelectorAll("script[data-part]")];
    const text = (name) => parts.find((part) => part.dataset.part === name).textContent;
    // From a file, Chromium refuses a module worker at a blob: address, and takes one at data:.
    const worker = new Worker(`data:text/javascript;base64,${text("worker.js")}`, { type: "module" });
    worker.onmessage = ({ data }) => {
      const { resolve, reject } = this.waiting.shift();
      if (data.error) reject(new Error(data.error));
      else resolve(data.answer);
    };
    worker.onerror = () => this.cancel(new Error("The worker failed."));
    worker.postMessage({
      parts: Object.fromEntries(parts.map((part) => [part.dataset.part, part.textContent])),
      env: {
        LANG: navigator.language,
        MOD7SHEETS_RANDOM_ORG_URL: document.querySelector("meta[name=random-org]").content,
      },
    });
    return worker;
  },

  async ask(request) {
    const worker = await (this.worker = this.worker || this.start());
    worker.postMessage({ request });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  },

  // Settles when Python has started, so that a click made meanwhile goes before the preview.
  ready() {
    return this.ask("");
  },

  // A worker that waits for the network cannot be interrupted, only replaced.
  cancel(reason = new DOMException("Cancelled", "AbortError")) {
    if (this.worker) this.worker.then((worker) => worker.terminate());
    this.worker = null;
    for (const { reject } of this.waiting.splice(0)) reject(reason);
  },
};
