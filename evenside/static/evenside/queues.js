// People wait for a game with the page in the background, so a ready check has to come and find them.
(() => {
  const plainTitle = document.title;
  let lastAlert = document.querySelector("[data-alert]")?.dataset.alertId;
  let sound;
  // Browsers allow sound only once the visitor has clicked something, such as Join.
  document.addEventListener("click", () => (sound ??= new AudioContext()));

  function beep() {
    if (!sound) return;
    const tone = new OscillatorNode(sound, { frequency: 660 });
    tone.connect(new GainNode(sound, { gain: 0.2 })).connect(sound.destination);
    tone.start();
    tone.stop(sound.currentTime + 0.4);
  }

  function showAlert(page) {
    const { alert, alertId } = page.querySelector("[data-alert]")?.dataset ?? {};
    document.title = alert ? `${alert} · ${plainTitle}` : plainTitle;
    if (alert && alertId !== lastAlert) {
      document.getElementById("announcer").textContent = alert;
      beep();
    }
    lastAlert = alertId;
  }

  function countDown() {
    for (const timer of document.querySelectorAll("[data-seconds-left]")) {
      timer.endsAt ??= Date.now() + 1000 * timer.dataset.secondsLeft;
      const left = Math.max(0, Math.round((timer.endsAt - Date.now()) / 1000));
      timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
    }
  }

  // A live region does not refresh while it is hidden or being typed in, nor for the passing of time alone.
  async function lookAgain() {
    const region = document.querySelector("#live[data-waiting]");
    if (!region) return;
    if (!document.hidden && !region.querySelector("input:focus")) return delete region.dataset.revision;
    const answer = await fetch(location.href).catch(() => null);
    if (answer?.ok) showAlert(new DOMParser().parseFromString(await answer.text(), "text/html"));
  }

  document.addEventListener("htmx:afterSettle", () => showAlert(document));
  document.addEventListener("htmx:afterSwap", countDown);
  showAlert(document);
  countDown();
  setInterval(countDown, 1000);
  setInterval(lookAgain, 10_000);
})();
