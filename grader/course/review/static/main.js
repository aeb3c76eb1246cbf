// Starts whatever the screen needs.

import "./keys.js";
import "./saving.js";
import "./other_files.js";
import "./queue.js";
import "./source.js";
import "./tabs.js";

const YEAR = 365 * 24 * 3600;

// The name is no secret and no login: it signs comments, and says which hand-ins are "mine".
document.getElementById("me").addEventListener("change", (event) => {
  document.cookie = `tutor=${encodeURIComponent(event.target.value.trim())}; path=/; max-age=${YEAR}; samesite=strict`;
  location.reload();
});

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
});
