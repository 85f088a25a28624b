// Starts Pyodide from the parts that the page hands over, and answers requests in turn.
const HOME = "https://pyodide.invalid/"; // Nothing is fetched from it: see `fetch` below.
let queue;

async function unpacked(base64) {
  const packed = await fetch(`data:;base64,${base64}`);
  return new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function start({ parts, env }) {
  const names = ["pyodide.asm.wasm", "python_stdlib.zip", "packages.zip"];
  const files = Object.fromEntries(names.map((name) => [name, unpacked(parts[name])]));
  const module = (name) => import(`data:text/javascript;base64,${parts[name]}`);
  self.fetch = async (address) => {
    const name = String(address).slice(HOME.length);
    return new Response(await files[name], { headers: { "Content-Type": "application/wasm" } });
  };
  const pyodide = await (await module("pyodide.mjs")).loadPyodide({
    indexURL: HOME,
    packageBaseUrl: HOME,
    lockFileContents: atob(parts["pyodide-lock.json"]),
    createPyodideModule: (await module("pyodide.asm.mjs")).default,
    env,
  });
  pyodide.unpackArchive(await files["packages.zip"], "zip", { extractDir: "/packages" });
  pyodide.runPython("import sys; sys.path.insert(0, '/packages'); sys.dont_write_bytecode = True");
  return pyodide.pyimport("mod7sheets.web.browser");
}

self.onmessage = ({ data }) => {
  if (data.parts) return void (queue = start(data));
  queue
    .then((python) => postMessage({ answer: python.answer(data.request) }))
    .catch((error) => {
      console.error(error);
      postMessage({ error: String(error) });
    });
};
