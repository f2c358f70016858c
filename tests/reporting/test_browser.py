"""What the page shows, and what its controls do."""

from reporting.browsing import cells, expect, listed, opened

import drskit


def test_filtering_searching_and_ordering_documents(page):
    assert listed(page) == list(range(1, 13))
    page.select_option("#error", label="operators")
    assert 7 in listed(page)
    assert 3 not in listed(page)
    page.select_option("#error", label="rejected or missing")
    assert listed(page) == [8]
    page.select_option("#system", label="gold.clf")
    assert listed(page) == []
    page.select_option("#error", label="every document")
    for words, numbers in (("KETTLE whistled", [3]), ("senate.n.01(x2)", [1]), ("#1", [1]), ("zebra", [])):
        page.fill("#search", words)
        assert listed(page) == numbers
    page.fill("#search", "")
    page.select_option("#system", label="all")
    page.select_option("#order", label="lowest F first")
    assert listed(page)[0] == 8


def test_sorting_and_filtering_a_table(page):
    page.click("#labels >> xpath=../following-sibling::button")
    sizes = page.locator("#labels tbody td:nth-child(3)")
    assert sizes.count() > 12
    for descending in (True, False):
        page.locator("#labels").get_by_role("button", name="Gold").click()
        shown = [int(size) for size in sizes.all_text_contents()]
        assert shown == sorted(shown, reverse=descending)
    page.select_option("[name=labels]", "concepts")
    assert set(page.locator("#labels tbody td:nth-child(2)").all_text_contents()) == {"concepts"}


def test_a_confusion_leads_to_its_documents(page, examples):
    found = drskit.breakdown(examples / "gold.clf", examples / "system.clf").confusions
    confusion = next(one for one in found if one.mistake.kind == "role")
    page.select_option("[name=mistakes]", "role")
    page.locator("#mistakes").get_by_role("button", name=str(confusion.mistake), exact=True).click()
    assert listed(page) == confusion.documents
    first = page.locator("article").first
    expect(first).to_be_in_viewport()
    expect(first.locator(".box .missing", has_text=confusion.mistake.gold)).to_be_visible()
    expect(first.locator(".box .extra", has_text=confusion.mistake.system)).to_be_visible()
    signs = "line => getComputedStyle(line, '::before').content"
    assert "−" in first.locator(".box .missing").first.evaluate(signs)
    assert "+" in first.locator(".box .extra").first.evaluate(signs)


def test_a_rejected_document_opens_by_keyboard_on_a_narrow_screen(page, examples):
    [rejection] = drskit.score(examples / "gold.clf", examples / "system.clf").rejections
    page.set_viewport_size({"width": 360, "height": 700})
    page.fill("#search", "#8")
    for key in ["Tab"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".reason")).to_contain_text(rejection.message)
    line = (examples / "system.clf").read_text().split("\n")[rejection.line - 1]
    expect(page.locator("pre mark")).to_have_text(line.partition("%")[0])
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_long_list_comes_in_parts_and_other_graphs_as_facts(open_report):
    page = open_report(["(w / want-01 :ARG0 (b / boy))"] * 50, ["(w / want-01 :ARG1 (b / boy))"] * 50)
    assert len(listed(page)) == 40
    page.click("#more")
    assert len(listed(page)) == 50
    page.keyboard.press("Enter")
    expect(page.locator(".facts .extra")).to_have_text("ARG1(n0, n1)")


def test_users_text_stays_text(open_report, write):
    name = "</script><img>&amp;<!--\\%_{{7*7}}猫"
    sentence = f'{name} said "hi"'
    gold = write("gold.sbn", f'{sentence}\tcat.n.01 Name "Tom"\nAgain\tcat.n.01\n')
    system = write("a&amp;{{7}}.sbn", f'cat.n.01 Name "{name}"\ncat.n.01 {name}\n')
    page = open_report(gold, system)
    for summary in page.locator("summary").all():
        summary.click()
    expect(page.locator(".sentence").first).to_have_text(sentence)
    expect(page.locator(".box .extra")).to_have_text(f"Name(x₁, {name})")
    expect(page.locator("pre")).to_have_text(f"cat.n.01 {name}")
    expect(page.locator("#mistakes")).to_contain_text(name)
    expect(page.locator("h1")).to_contain_text(system.name)
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 3)


def test_one_system_beats_another_in_either_direction(open_report):
    right, half, wrong = "cat.n.01 dog.n.01", "cat.n.01 fox.n.01", "elk.n.01 fox.n.01"
    page = open_report([right] * 3, [half, right, wrong], [wrong] * 3, [half, half, right])
    page.select_option("#order", label="one ahead of another")
    page.select_option("#behind", label="system 3")
    assert listed(page) == [2, 1, 3]
    page.select_option("#ahead", label="system 3")
    expect(page.locator("#behind")).to_have_value("0")  # No system is ahead of itself.
    assert listed(page) == [3, 1, 2]


def test_a_label_without_errors_says_so(open_report):
    page = open_report(["cat.n.01 dog.n.01"], ["cat.n.01 fox.n.01"])
    page.locator("#labels").get_by_text("box", exact=True).click()
    expect(page.locator("#found")).to_have_text("0 of 1 documents have an error in this label")


def test_rejected_output_is_labelled_and_can_be_left_out(open_report):
    page = open_report(["cat.n.01"] * 3, ["cat.n.01", "dog.n.01", "cat.n"])
    page.select_option("#order", label="lowest F first")
    assert page.locator("summary .scores").all_text_contents() == ["rejected", "66.67", "100.00"]
    page.check("#accepted")
    assert listed(page) == [2, 1]


def test_a_stand_in_for_failed_output_is_labelled(open_report):
    gold = 'b1 REF x1\nb1 cat "n.01" x1'
    page = open_report([gold], [gold.replace("cat", "alwayswrongconcept")])
    expect(page.locator("summary .scores")).to_have_text("stand-in")


def test_repairs_are_counted_and_marked(open_report):
    page = open_report(["cat.n.01"] * 3, ["cat.n.01", "cat.n.01 </s> <pad>", "cat.n.01 Agent"], repair=True)
    header, row = cells(page, "systems")
    assert row[header.index("Repaired")] == "2"
    assert cells(page, "repair-kinds")[1] == ["token", "2 in 1"]
    assert page.locator("summary .flag").count() == 2
    page.locator("#repair-kinds").get_by_role("button", name="token").click()
    assert listed(page) == opened(page) == [2]
    expect(page.locator("article .flag")).to_have_text("repaired: token")


def test_rejected_gold_is_counted_and_marked(open_report):
    gold = ["cat.n.01"] * 11 + ["cat.n.01 Agent +1"]
    page = open_report(gold, ["cat.n.01"] * 12)
    page.get_by_role("button", name="1 rejected gold document").click()
    assert listed(page) == [12]
    expect(page.locator("summary .scores")).to_have_text("gold rejected")
    expect(page.locator("pre mark")).to_have_text("Agent +1")
    page = open_report(gold, ["cat.n.01"] * 12, skip_rejected_gold=True)
    expect(page.locator("#corpus")).to_contain_text("Left out: 1 rejected gold document (number 12)")


def test_each_average_is_named(open_report):
    sides = ["cat.n.01", "dog.n.01 bark.v.01 Agent -1"], ["cat.n.01", "dog.n.01"]
    shown, score = dict(zip(*cells(open_report(*sides), "systems"), strict=True)), drskit.score(*sides)
    figures = {"Macro F": score.macro_f1, "Micro F": score.f1, "Micro recall": score.recall}
    assert {name: shown[name] for name in figures} == {name: f"{100 * f:.2f}" for name, f in figures.items()}


def test_a_confusion_is_counted_both_ways_and_singled_out(open_report):
    gold = "cat.n.01 purr.v.01 Agent -1 nap.v.01 Agent -2 Time now"
    page = open_report([gold], [gold.replace("Agent", "Theme").replace("Time", "Start")])
    page.get_by_role("button", name="2 in 1").click()
    assert [line[:5] for line in page.locator(".box .chosen").all_text_contents()] == ["Agent"] * 2 + [
        "Theme"
    ] * 2
    assert page.locator(".box .missing").count() == 3
    expect(page.locator(".confusions .chosen")).to_have_text("Theme for Agent × 2")


def test_only_the_missing_presupposition_of_a_box_is_marked(open_report):
    system = """b1 REF x1
        b1 cat "n.01" x1
        b1 PRESUPPOSITION b4
        b2 NEGATION b4
        b4 REF e1
        b4 purr "v.01" e1
        b4 Agent e1 x1
    """
    page = open_report([system + "b1 PRESUPPOSITION b2"], [system])
    page.click("summary")
    expect(page.locator(".side:first-child .background .caption")).to_have_text("presupposed by b₂, b₄")
    expect(page.locator(".caption .missing")).to_have_text("b₂")


def test_show_all_leads_on_to_the_first_new_row(page):
    page.locator("#breakdown").get_by_role("button", name="Show all").press("Enter")
    expect(page.locator("#labels tbody tr").nth(12)).to_be_focused()
    expect(page.locator("#labels tbody tr").nth(12)).to_be_in_viewport()


def test_aspects_groups_and_runs_are_shown_if_asked_for(open_report, write, tmp_path):
    gold = ["cat.n.01 purr.v.01 Agent -1", "NEGATION <1 rain.v.01"]
    first = write("run1.sbn", "cat.n.02 purr.v.01 Agent -1\nrain.v.01\n")
    write("run2.sbn", "cat.n.01 purr.v.01\nNEGATION <1 rain.v.01\n")
    assert open_report(gold, first).locator("#aspects, #groups, #runs").count() == 0

    systems = tmp_path / "run*.sbn", gold
    page = open_report(gold, *systems, aspects=True, by="boxes")
    compared = drskit.compare(gold, *systems, by="boxes", resamples=100)
    runs = compared.systems[0]
    shown = dict(zip(*cells(page, "systems")[:2], strict=True))
    assert shown["Macro F"] == f"{100 * runs.mean:.2f}"
    assert (shown["Runs"], shown["Deviation"]) == ("2", f"{100 * runs.standard_deviation:.2f}")
    assert [row[1] for row in cells(page, "runs")[1:3]] == [f"{100 * run.macro_f1:.2f}" for run in runs.runs]
    means = {tag: f"{100 * group.systems[0].mean:.2f}" for tag, group in compared.groups.items()}
    assert {row[0]: row[2].split()[0] for row in cells(page, "group-scores")[1:]} == means
    for level, rows in drskit.aspects(gold, first).levels.items():
        figures = {name: f"{100 * row.f1:.2f}" for name, row in rows.items()}
        assert {row[0]: row[2] for row in cells(page, f"{level}-aspects")[1:]} == figures
