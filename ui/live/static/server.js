// What the page was started with, and plain requests to Python.

/** The app's own address. It is found from this file's, so it is right behind a proxy that strips a prefix. */
export const home = new URL("../../", import.meta.url);

/** Posts JSON, or a file as it is. Gives JSON, which holds `error` for a refusal, or {file} for a download. */
export async function post(path, body, signal) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
  const response = await fetch(new URL(`lab/${path}`, home), request);
  if (response.status >= 502) throw new Error("The server is away.");
  if (!response.ok) return { error: `The server could not do that (${response.status}).` };
  const json = response.headers.get("content-type").includes("json");
  return json ? response.json() : { file: await response.blob() };
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export const boot = await post("open", { link: Object.fromEntries(new URLSearchParams(location.search)) });
