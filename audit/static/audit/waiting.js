// A page that waits for a job asks for itself again, and reloads once the job has ended.
// It does not reload while it waits, so nothing that is being read or typed is disturbed.
const waitingFor = (page) => page.querySelector("main")?.dataset.waiting;

async function look(delay) {
  try {
    const reply = await fetch(location.href, { headers: { "X-Unattended": "1" } });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (reply.ok && !waitingFor(page)) return location.reload();
  } catch {
    // The server may be restarting; the next look will tell.
  }
  setTimeout(look, delay, Math.min(delay * 1.3, 5000));
}

if (waitingFor(document)) setTimeout(look, 300, 500);
