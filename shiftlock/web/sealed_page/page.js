// The key is after the "#", which a browser sends to no server.
const NONCE_BYTES = 12;
const PATIENCE_MS = 20000;
const ASK_AGAIN = 'To see your shifts, write "When do I work?" where you usually ask for them.';
const FAILURES = {
  incomplete: [
    "This link is incomplete",
    "Part of it is missing or has changed. Open it again from the original message, or copy all of it.",
  ],
  gone: [
    "This link has expired",
    `Or it was withdrawn, or copied wrongly. Your shifts are not affected. ${ASK_AGAIN}`,
  ],
  altered: [
    "This link has been altered",
    "Its key does not fit the message. Open it again from the original message. " +
      "If that fails too, tell your coordinator.",
  ],
  insecure: [
    "This connection is not secure",
    "The message opens only at an address that starts with https://. Please tell your coordinator.",
  ],
  unreachable: [
    "The message could not be fetched",
    "Check your connection, then try again. Your shifts are not affected.",
  ],
};

const part = (id) => document.getElementById(id);

function show(...ids) {
  for (const id of ["closed", "reveal", "failed", "opened"]) part(id).hidden = !ids.includes(id);
  part(ids[0]).focus({ preventScroll: true });
}

function fail(why) {
  [part("what").textContent, part("advice").textContent] = FAILURES[why];
  show("failed", why === "unreachable" ? "reveal" : "");
}

async function download(id) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const response = await fetch(`${id}/sealed`, { signal: giveUp.signal });
  if (response.status === 410) return null;
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
}

async function unseal(id, hexKey, sealed) {
  const bytes = Uint8Array.from(hexKey.match(/../g), (pair) => parseInt(pair, 16));
  const key = await crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["decrypt"]);
  const iv = sealed.slice(0, NONCE_BYTES);
  const method = { name: "AES-GCM", iv, additionalData: new TextEncoder().encode(id) };
  const plain = await crypto.subtle.decrypt(method, key, sealed.slice(NONCE_BYTES));
  return JSON.parse(new TextDecoder().decode(plain));
}

function display({ text, calendar, pay, written, expires }) {
  const paragraph = (textContent) =>
    Object.assign(document.createElement("p"), { textContent, dir: "auto" });
  part("text").replaceChildren(...text.split("\n").map(paragraph));
  part("written").textContent = written;
  part("expires").textContent = expires;
  if (calendar) {
    part("calendar").href = URL.createObjectURL(new Blob([calendar], { type: "text/calendar" }));
    part("calendar").hidden = false;
  }
  if (pay?.startsWith("https://")) Object.assign(part("pay"), { href: pay, hidden: false });
  show("opened");
}

async function reveal() {
  const id = location.pathname.split("/").pop();
  const key = location.hash.slice(1);
  if (!/^[0-9a-f]{32}#[0-9a-f]{64}$/.test(`${id}#${key}`)) return fail("incomplete");
  if (!crypto.subtle) return fail("insecure");
  const sealed = await download(id);
  if (!sealed) return fail("gone");
  return unseal(id, key, sealed).then(display, () => fail("altered"));
}

// Previews and most scanners load a page and press nothing.
part("reveal").addEventListener("click", async () => {
  part("reveal").disabled = true;
  await reveal().catch(() => fail("unreachable"));
  part("reveal").disabled = false;
});
part("reveal").hidden = false;
// A link that is mended in the address bar differs only after the "#", which loads nothing.
addEventListener("hashchange", () => location.reload());
