// Shows only the checklist of the game that is chosen. What is hidden is not sent.
const game = document.querySelector("#id_game");
const table = document.querySelector("#id_table");
const gamesOfTables = new Map(Object.entries(JSON.parse(game.form.dataset.gamesOfTables)));
let chosenByHand = null;

function showChecklist() {
  for (const question of document.querySelectorAll("[data-games]")) {
    const isAsked = question.dataset.games.split(" ").includes(game.value);
    question.hidden = !isAsked;
    for (const input of question.querySelectorAll("input")) {
      input.disabled = !isAsked;
    }
  }
}

// An id that is only passed through, as AR-1 is on the way to AR-12, does not undo a choice.
function followTable() {
  game.value = gamesOfTables.get(table.value.trim().toLowerCase()) ?? chosenByHand ?? game.value;
  showChecklist();
}

table.addEventListener("input", followTable);
game.addEventListener("change", () => {
  chosenByHand = game.value;
  showChecklist();
});
showChecklist();
