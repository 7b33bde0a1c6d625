// What every page does. All of it is a convenience; the pages work without it.
import { copies, discardAll, sendAll } from "./kept.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `zone=${zone}; path=${document.body.dataset.root || "/"}; max-age=31536000; samesite=lax`;

// A keyboard must be able to reach whatever scrolls, but should not have to stop at what does not.
for (const box of document.querySelectorAll(".scroll, pre")) {
  new ResizeObserver(() => {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }).observe(box);
}

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.onclick = () => print();
}

for (const button of navigator.clipboard ? document.querySelectorAll("[data-copy]") : []) {
  button.hidden = false;
  button.onclick = async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).value);
    button.textContent = "Copied";
  };
}

document.querySelector("[data-sign-out]")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const lost = "Some of your writing has not reached the server. If you sign out now it will be lost. Sign out anyway?";
  if ((await sendAll()) || confirm(lost)) {
    discardAll();
    event.target.submit();
  }
});

// A page with a box to write in takes care of this itself, once it has picked up its own text.
if (!document.querySelector("[data-draft]") && copies().length) {
  // The notebook was drawn before this text arrived.
  if ((await sendAll()) && !copies().length && location.pathname.endsWith("/notebook")) location.reload();
}
