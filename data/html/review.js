
// Every link is a plain anchor and works without this. With it, a link into the IR opens the listing as a
// drawer, so that the graph or the remark stays in sight.
"use strict";

const ir = document.getElementById("ir"); // A comparison has none.

function pick(line) {
  for (const old of document.querySelectorAll(".picked")) old.classList.remove("picked");
  if (!line) return;
  line.classList.add("picked");
  for (const node of document.querySelectorAll(`svg a[href="#${line.id}"]`)) node.classList.add("picked");
}

function showInDrawer(line, link) {
  // The section keeps its height, so that the page does not move.
  ir.style.minHeight = `${ir.offsetHeight}px`;
  ir.classList.add("drawer");
  const listing = line.parentElement;
  listing.scrollTop = line.offsetTop - listing.clientHeight / 3;
  pick(line);
  const covered = link.getBoundingClientRect().bottom + 24 - listing.parentElement.getBoundingClientRect().top;
  if (covered > 0) scrollBy(0, covered);
}

function closeDrawer() {
  if (!ir) return;
  ir.classList.remove("drawer");
  ir.style.minHeight = "";
  pick(null);
}

function unfold(target) {
  if (target instanceof HTMLDetailsElement) target.open = true;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const target = link && document.getElementById(link.getAttribute("href").slice(1));
  if (target && target.id.startsWith("ir-")) {
    event.preventDefault();
    showInDrawer(target, link);
  } else if (target === ir || event.target.closest("#ir button")) {
    closeDrawer();
  }
  unfold(target);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeDrawer();
});

unfold(document.getElementById(location.hash.slice(1)));
