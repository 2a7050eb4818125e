// Calls to the API, and waiting between tries.

// Longer than the server takes over a turn, or holds a request for news.
const REQUEST_SECONDS = 70;
const MAX_PAUSE_SECONDS = 30;

class Failure extends Error {
  constructor(status, code, retryAfter) {
    super(code);
    Object.assign(this, { status, code, retryAfter });
    this.passing = !status || status >= 500 || status === 408 || status === 429;
  }
}

async function post(server, path, body) {
  let response;
  try {
    response = await fetch(new URL(`api/v1/${path}`, server), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      referrerPolicy: "no-referrer",
      signal: AbortSignal.timeout(REQUEST_SECONDS * 1000),
    });
    if (response.ok) return await response.json();
  } catch {
    throw new Failure(0, "network", 0);
  }
  // A proxy's error page is not JSON.
  const problem = await response.json().catch(() => ({}));
  if (problem.error) complain(problem.error);
  throw new Failure(response.status, problem.code, Number(response.headers.get("Retry-After")) || 0);
}

/** Waits longer after each failure, and at random so that visitors do not all return at once. */
function pause(failure, failures) {
  const seconds = Math.max(failure.retryAfter, Math.min(2 ** failures, MAX_PAUSE_SECONDS) * (0.5 + Math.random() / 2));
  return new Promise((resolve) => {
    const wake = () => {
      removeEventListener("online", wake);
      resolve();
    };
    addEventListener("online", wake);
    setTimeout(wake, seconds * 1000);
  });
}

function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
