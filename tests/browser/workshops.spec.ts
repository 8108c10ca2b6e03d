import { expect, read, test } from "./playground";

const COURSE = read("tests/fixtures/links/v2-course.md");
const checks = (app) => app.page.getByRole("region", { name: "Checks" });

test("each lesson fails at first and passes with its solution, and progress is kept", async ({ app }) => {
  const count = read("static/course.md").match(/^## /gm).length;
  await app.open("#lesson=1");
  for (let number = 1; number <= count; number++) {
    await expect(app.button(`Lesson ${number} of ${count}`)).toBeVisible();
    await expect(checks(app)).toContainText("Fails");
    await app.page.locator("summary", { hasText: "Solution" }).click();
    await app.button("Use the solution").click();
    await app.button(number < count ? "Go on" : "See your progress").click();
  }
  await expect(app.page.getByRole("dialog")).toContainText(`${count} of ${count} done`);
  const later = await (await app.newTab()).open();
  await expect(checks(later)).toContainText("All checks pass");
  await later.button("Lessons").click();
  await expect(later.page.getByRole("dialog")).toContainText(`${count} of ${count} done`);
});

test("starting a lesson over changes only its script, which undo brings back", async ({ app }) => {
  await app.open("#lesson=1");
  await app.page.locator("summary", { hasText: "Solution" }).click();
  await app.button("Use the solution").click();
  await app.say("Good morning to you");
  await app.button("Start over").click();
  await expect(checks(app)).toContainText("Fails");
  await expect(app.page.getByRole("log", { name: "Conversation" })).toContainText("Good morning to you");
  await app.button("Undo").click();
  await expect(checks(app)).toContainText("All checks pass");
});

test("a trainer's file becomes a link, whose checks follow work in canvas and script", async ({ app, profile }) => {
  await app.open();
  await app.choose({ "desk.md": COURSE });
  await app.button("Lesson 1 of 2").click();
  await app.page.getByRole("region", { name: "Front desk" }).getByText("Hand out this course").click();
  expect(await app.download("Download the course")).toEqual(["Front desk.md", COURSE]);
  const link = await app.link();

  const learner = await (await profile()).open(link);
  await checks(learner).getByRole("button", { name: /^Fails: The model knows the hours.*Expected text with "opens at nine"/ }).click();
  await expect(learner.trace.locator("[aria-current=step]")).toBeVisible();
  await expect(learner.log).toContainText("When do you open?");
  await learner.prose().first().click();
  await learner.page.keyboard.type(" It opens at nine.");
  await learner.button("Go on").click();
  await expect(learner.title).toHaveText("Lesson: Closing time");
  await learner.tab("Script");
  await learner.editor.getByText("Be brief").click();
  await learner.press("End");
  await learner.page.keyboard.type(" It closes");
  const back = await (await learner.newTab()).open();
  await learner.page.close({ runBeforeUnload: true });
  await back.open(link);
  await expect(back.title).toHaveText("Lesson: Closing time");
  await expect.poll(() => back.script()).toContain("It closes");
  await back.button("Previous lesson").click();
  await expect(checks(back)).toContainText("All checks pass");
  expect(await back.script()).toContain("It opens at nine.");
});

test("a course runs nothing and loads no image, and tells its trainer of faults", async ({ app }) => {
  const hostile = "<img src=http://images.invalid/a.png onerror=alert(1)> ![plan](http://images.invalid/b.png) [press](javascript:alert(1))\n\n<script>alert(1)</script>\n\n";
  await app.open();
  await app.choose({ "desk.md": COURSE.replace("Tell the", `${hostile}Tell the`).replace('["opens at nine"]', "[]") });
  const lesson = app.page.getByRole("region", { name: "Lesson" });
  await expect(lesson).toContainText("<script>alert(1)</script>");
  await expect(lesson.getByRole("link")).toHaveText(["plan"]);
  await expect(lesson.locator("img, script")).toHaveCount(0);
  await app.button("Lessons").click();
  await expect(app.page.getByRole("dialog")).toContainText("The starter of “Opening hours” passes every check already.");
});

test("every example in the gallery opens clean, on its recording", async ({ app }) => {
  await app.open();
  await app.tab("Tests");
  for (const [index, name] of read("static/examples/order.txt").trim().split("\n").entries()) {
    const { about, turns } = JSON.parse(read(`static/examples/${name}.json`));
    await app.button("Examples").click();
    await app.page.getByRole("dialog").getByRole("listitem").nth(index).click();
    // What a flow's models say goes to the next block, and not to the user.
    const isFlow = read(`static/examples/${name}.agent`).startsWith("# @dialect");
    await expect(app.log).toContainText(isFlow ? turns[0].expect.reply.contains[0] : turns.flatMap(({ model }) => model).findLast(({ say }) => say).say);
    await expect(app.button(`Passes: ${about}`)).toBeVisible();
    // Our flows use Python and inline subagents, which always bring a warning.
    await expect(app.console).toHaveText(isFlow ? /^ConsoleNo errors\d warnings$/ : "ConsoleNo errors");
  }
});

test("on a phone the lesson is a tab of its own", async ({ profile }) => {
  const phone = await (await profile({ viewport: { width: 360, height: 700 } })).open("#lesson=1");
  await expect(checks(phone)).toBeVisible();
  await expect(phone.button("Share")).toBeInViewport({ ratio: 1 });
  await phone.tab("Build");
  await expect(checks(phone)).toBeHidden();
  await expect(phone.graph).toBeVisible();
});
