// Follows a running run. When it cannot be reached the page keeps what it shows, says so, and goes on asking.

const UPDATES = "live.json";
const PAUSE_MILLIS = 1000;
const LONGEST_WAIT_MILLIS = 15000;

async function nextUpdate() {
  try {
    const reply = await fetch(UPDATES, {cache: "no-store", signal: AbortSignal.timeout(LONGEST_WAIT_MILLIS)});
    return reply.ok ? await reply.json() : null;
  } catch {
    return null;
  }
}

/** Calls `show` with each newer document, until the final one. */
async function followRun(show) {
  const state = document.body.dataset;
  while (state.state !== "ended") {
    await new Promise(resume => setTimeout(resume, PAUSE_MILLIS));
    const update = await nextUpdate();
    if (update) show(new DOMParser().parseFromString(update.html, "text/html"));
    state.state = !update ? "disconnected" : update.ended ? "ended" : "running";
  }
}
