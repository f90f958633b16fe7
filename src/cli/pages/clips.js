/* Plays the probe's clips in step, as a loop that can be scrubbed. */
"use strict";

(function () {
    const clips = document.getElementById("clips");
    const [button, slider, readout] = document.getElementById("player").children;
    const reels = [...clips.querySelectorAll(".stills")];
    const stepSeconds = Number(clips.dataset.step);
    const count = Math.min(...reels.map((reel) => reel.children.length));
    let timer = null;

    function show(index) {
        for (const reel of reels) {
            [...reel.children].forEach((still, at) => {
                still.hidden = at !== index;
            });
        }
        slider.value = index;
        readout.value = `${(Number(clips.dataset.from) + index * stepSeconds).toFixed(2)} s`;
    }

    // The loop runs at half the game's speed.
    function setPlaying(plays) {
        clearInterval(timer);
        timer = plays
            ? setInterval(() => show((slider.valueAsNumber + 1) % count), 2000 * stepSeconds)
            : null;
        button.textContent = plays ? "Pause" : "Play";
    }

    slider.max = count - 1;
    slider.addEventListener("input", () => {
        setPlaying(false);
        show(slider.valueAsNumber);
    });
    button.addEventListener("click", () => setPlaying(timer === null));
    for (const reel of reels) {
        reel.addEventListener("pointermove", (event) => {
            const box = reel.getBoundingClientRect();
            clips.style.setProperty("--x", `${event.clientX - box.left}px`);
            clips.style.setProperty("--y", `${event.clientY - box.top}px`);
        });
    }
    show(0);
    setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
})();
