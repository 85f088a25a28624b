// Keeps the preview, the quick buttons and the card in step with the form. All else works without.
const form = document.getElementById("order");
const image = document.getElementById("preview");
const caption = document.getElementById("caption");
const usualCaption = caption.textContent;
let timer, shown;

function query() {
  // Only what shapes the first page. The seed never goes into an address.
  const { dice, holder, template, paper, blind } = form.elements;
  return new URLSearchParams({
    dice: dice.value,
    holder: holder.value.trim().split("\n")[0],
    template: template.value,
    paper: paper.value,
    blind: blind.checked ? "on" : "",
  }).toString();
}

async function refresh() {
  const wanted = query();
  if (wanted === shown) return;
  shown = wanted;
  let picture, problem;
  try {
    const reply = await fetch(`/preview.png?${wanted}`);
    if (reply.ok) picture = await reply.blob();
    else problem = await reply.text();
  } catch {
    problem = "The program has stopped. Start mod7sheets serve again.";
  }
  if (wanted !== shown) return; // A newer preview is on its way.
  image.classList.toggle("stale", !picture);
  caption.textContent = picture ? usualCaption : problem;
  if (picture) {
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(picture);
  }
}

form.addEventListener("input", () => {
  const paper = form.elements.paper.value;
  document.getElementById("quick-paper").value = paper;
  document.getElementById("card").search = new URLSearchParams({ paper });
  clearTimeout(timer);
  timer = setTimeout(refresh, 250);
});

if (form.elements.holder.value.trim()) refresh();
else shown = query();
