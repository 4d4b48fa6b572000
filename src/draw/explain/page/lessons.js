// The explainer as a page of its own: the choice of story, and the reader's place in the address.

/* global Player, byId, elementWith, markChoice, readAddress, readStories, writeAddress */
"use strict";

const lessons = readStories(byId("stories").textContent ?? "");

const lessonPlayer = new Player(lessons[0], () => {
  const { story, tab, position } = lessonPlayer;
  document.title = `${story.title} - Ninecell`;
  markChoice("lessons", "aria-current", lessons.indexOf(story));
  writeAddress({ lesson: lessons.indexOf(story) + 1, tab: tab.structure, step: position + 1 });
});

function openLessonInAddress() {
  const place = readAddress();
  const story = lessons[Number(place.get("lesson")) - 1] ?? lessons[0];
  lessonPlayer.open(story, place.get("tab"), Number(place.get("step")) - 1);
}

byId("explainer").hidden = false;
byId("lessons").hidden = lessons.length === 1;
byId("lessons").append(...lessons.map((story) => {
  const button = elementWith("button", story.title);
  button.addEventListener("click", () => lessonPlayer.open(story, null, 0));
  return button;
}));
window.addEventListener("hashchange", openLessonInAddress);
openLessonInAddress();
