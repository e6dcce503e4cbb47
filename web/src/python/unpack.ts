import { unzipSync } from "fflate";
import type { PyodideInterface } from "pyodide";

export const PACKAGES = "/lib/python3.12/site-packages";

/** Installs a wheel. Every file gets the same date, so that caches made by the build stay valid. */
export function unpack(pyodide: PyodideInterface, wheel: Uint8Array): void {
  for (const [name, bytes] of Object.entries(unzipSync(wheel))) {
    if (name.endsWith("/")) continue;
    const path = `${PACKAGES}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes);
    pyodide.FS.utime(path, 0, 0);
  }
}
