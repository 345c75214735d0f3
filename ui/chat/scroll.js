// Brings the latest entry into view, from its top, when it appears and when it finishes. Streamlit's own scrolling
// clings to the bottom of the page, and so jumps past an explanation as it opens.
if (!window.relqaScrolling) {
  let seen;
  window.relqaScrolling = new MutationObserver(() => {
    const latest = [...document.querySelectorAll("[data-entry]")].at(-1);
    if (latest?.dataset.entry !== seen) {
      seen = latest?.dataset.entry;
      latest?.scrollIntoView({ block: "start" });
    }
  });
  window.relqaScrolling.observe(document.body, { childList: true, subtree: true });
  const reveal = ({ target }) => {
    if (target.open && target.closest("[data-entry]")) target.scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  document.addEventListener("toggle", reveal, true);
}
