// Added to the simulator's script. After a tap, the page shows the start of what it brought, and
// says when there is more below.
{
  document.title = "Kingsblood";
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  const cue = Object.assign(document.createElement("button"), {
    id: "more-below", type: "button", textContent: "More below ↓", hidden: true,
  });
  timeline.after(cue);
  const messages = () => [...list.querySelectorAll("[data-message-id]")];
  const idOf = (message) => BigInt(message?.dataset.messageId ?? 0);
  let tap = null; // Until the reader scrolls: the newest message before it, and the one tapped.

  const showCue = () => {
    cue.hidden = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 40;
  };
  const follow = () => {
    const brought = tap && (messages().find((each) => idOf(each) > tap.newest) ?? tap.edited());
    if (brought) {
      timeline.scrollTop += brought.getBoundingClientRect().top - timeline.getBoundingClientRect().top;
    }
    showCue();
  };
  // Two frames on, since the simulator restores its own place in the first.
  const soon = () => requestAnimationFrame(() => requestAnimationFrame(follow));
  new ResizeObserver(soon).observe(list);
  new MutationObserver(soon).observe(list, { childList: true });

  // The simulator would take a pasted `/help` for the start of a command, and wait for more.
  let isPasted = false;
  const composer = document.getElementById("channel-composer");
  composer.addEventListener("input", (event) => { isPasted = event.inputType === "insertFromPaste"; });
  composer.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || !isPasted || event.target.tagName !== "TEXTAREA") return;
    event.preventDefault();
    event.stopPropagation();
    composer.requestSubmit();
  }, true);

  // Of the simulator's remarks, only those on trouble are news.
  const status = document.getElementById("action-status");
  new MutationObserver(() => {
    status.style.opacity = /interrupted|uncertain|ended|unavailable/.test(status.textContent) ? 1 : 0;
  }).observe(status, { childList: true });

  const send = window.fetch;
  window.fetch = (url, options) => {
    const action = url === "/api/action" && JSON.parse(options.body.get?.("payload") ?? options.body);
    if (["click", "select", "modal_submit", "run_command", "send_message"].includes(action.kind)) {
      const tapped = action.control_key && messages().find((each) => idOf(each) == action.target_id);
      const was = tapped?.textContent;
      tap = { newest: idOf(messages().at(-1)), edited: () => tapped?.textContent !== was && tapped };
    } else if (["viewer", "history"].includes(action.kind)) tap = null;
    return send(url, options);
  };
  for (const kind of ["wheel", "pointerdown", "keydown"]) {
    timeline.addEventListener(kind, () => { tap = null; }, { passive: true });
  }
  timeline.addEventListener("scroll", showCue, { passive: true });
  cue.addEventListener("click", () => {
    tap = null;
    timeline.scrollTop += timeline.clientHeight - 80;
  });
}
