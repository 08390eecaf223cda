// These downloads show their progress, and fail rather than hang.
import { messageOf } from "./text.js";
import { Watchdog } from "./watchdog.js";

/** Downloads a file beside the page. `onProgress` gets a text such as `43%`. */
export async function download(
  name: string,
  onProgress: (done: string) => void,
): Promise<Uint8Array> {
  const stopper = new AbortController();
  const watchdog = new Watchdog((error) => stopper.abort(error));
  try {
    const response = await fetch(new URL(name, import.meta.url), { signal: stopper.signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    // The length of a compressed file says little about what it unpacks to.
    const { headers } = response;
    const size = headers.has("content-encoding") ? 0 : Number(headers.get("content-length"));
    let received = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        watchdog.feed();
        received += chunk.length;
        onProgress(
          size ? `${Math.floor((100 * received) / size)}%` : `${(received / 1e6).toFixed(1)} MB`,
        );
        output.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
  } catch (error) {
    const cause = messageOf(stopper.signal.reason ?? error);
    throw new Error(`${name} could not be downloaded: ${cause}`, { cause: error });
  } finally {
    watchdog.end();
  }
}
