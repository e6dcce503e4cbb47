"""From an export to each student's files: layouts, attempts, archives and their limits."""

import bz2
import gzip
import json
import lzma
import stat
import zipfile

import pytest
from harness import needs_links
from packing import tarred, unpacked, zipped

from schemely.classroom.exports import gathering
from schemely.classroom.exports.roster import read_export
from schemely.data.errors import SchemeError

F, G, NEW_F = "(define (f) 1)\n", "(define (g) 2)\n", "(define (f) 3)\n"
PDF = b"%PDF-1.4"


@pytest.fixture(params=["zip", "folder"])
def export(request, tmp_path):
    def read(files, name="export"):
        if request.param == "folder":
            return read_export(unpacked(tmp_path / name, files))
        return read_zip(tmp_path, files, name)

    return read


def read_zip(folder, files, name="export"):
    (folder / f"{name}.zip").write_bytes(zipped(files))
    return read_export(folder / f"{name}.zip")


def texts(handin):
    return {source.name: source.text for source in handin.files}


def summary(roster):
    return [(each.name, each.id, each.is_late, list(texts(each))) for each in roster.handins]


@pytest.mark.parametrize("wrapper", ["", "week 4/", "downloads/submissions/"])
def test_canvas(export, wrapper):
    files = {
        "leeann_11_501_hw4.scm": F,
        "leeann_11_502_my_2_3_helpers.scm": G,
        "leeann_LATE_12_503_hw4.txt": F,
        "o_neil2_13_504_hw4": F,
        "roy_14_text.html": "<p>Sorry</p>",
        "by-mail.scm": F,
        "marks.xlsx": "",
    }
    roster = export({wrapper + name: text for name, text in files.items()} | {".DS_Store": ""})
    assert (roster.layout, roster.strays) == ("Canvas", ["marks.xlsx"])
    assert roster.misfits == ["by-mail.scm"]
    assert summary(roster) == [
        ("by-mail", "", None, ["by-mail.scm"]),
        ("leeann", "11", False, ["hw4.scm", "my_2_3_helpers.scm"]),
        ("leeann", "12", True, ["hw4.txt"]),
        ("o_neil2", "13", False, ["hw4"]),
        ("roy", "14", False, []),
    ]


def test_all_of_canvass_files_were_handed_in_together(export):
    files = {"ann_7_10_hw-1.scm": NEW_F, "ann_7_9_hw-2.scm": F, "ann_LATE_7_11_hw.scm": G}
    assert summary(export(files)) == [("ann", "7", True, ["hw-2.scm", "hw-1.scm", "hw.scm"])]


@pytest.mark.parametrize(
    ("entry", "known", "found"),
    [
        ("team_1_4711_9001_hw.scm", {}, ("team_1", "4711", False, ["hw.scm"])),
        (
            "team_1_4711_9001_hw.scm",
            {"1": "Al", "4711": "Bo"},
            ("team_1", "4711", False, ["hw.scm"]),
        ),
        ("team_1_4711_text.html", {}, ("team_1", "4711", False, [])),
        ("cs_440_1_LATE_4711_9001_hw.scm", {}, ("cs_440_1", "4711", True, ["hw.scm"])),
        ("cs_440_4711_9001_hw.scm", {"4711": "Bo"}, ("cs_440", "4711", False, ["hw.scm"])),
        ("lee_4711_9001_2026_hw.scm", {}, ("lee", "4711", False, ["2026_hw.scm"])),
        ("lee_7_9001_2026_hw.scm", {"7": "Lee"}, ("lee", "7", False, ["2026_hw.scm"])),
        ("20261_4711_9001_hw.scm", {"20261": "Al"}, ("20261", "4711", False, ["hw.scm"])),
        ("LATE_4711_9001_hw.scm", {}, ("4711", "4711", True, ["hw.scm"])),
        ("LATE_anon_Xk3pQ_9001_1_hw.scm", {}, ("anon", "Xk3pQ", True, ["1_hw.scm"])),
    ],
)
def test_canvass_names(tmp_path, entry, known, found):
    assert summary(read_export(unpacked(tmp_path, {entry: F}), known=known)) == [found]


@pytest.mark.parametrize(("number", "ids"), [("440", ["440", "4711"]), ("1", ["1"])])
def test_a_name_that_fits_two_students_is_refused(tmp_path, number, ids):
    unpacked(tmp_path, {f"cs_{number}_4711_9001_hw.scm": F})
    with pytest.raises(SchemeError, match=f"ID {number} or of ID 4711"):
        read_export(tmp_path, known=dict.fromkeys(ids, "Al"))


def test_blackboards_last_attempt_counts(export):
    def attempt(user, day, **files):
        start = f"HW_4_1_{user}_attempt_2026-10-{day}-10-00-00"
        receipt = {f"{start}.txt": f"Name: A B ({user})\r\nSubmission Field:\r\n{G}"}
        return receipt | {f"{start}_{name}.scm": text for name, text in files.items()}

    roster = export(
        attempt("s_1", 10, hw=NEW_F) | attempt("s_1", "09", hw=F, aid=G) | attempt("s_2", 10)
    )
    assert roster.layout == "Blackboard"
    assert [(each.id, texts(each)) for each in roster.handins] == [
        ("s_1", {"hw.scm": NEW_F}),
        ("s_2", {}),
    ]
    assert roster.handins[0].notes == ["Only the last of 2 attempts counts."]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Sep 30, 2026 1000 AM", "Oct 1, 2026 900 AM"),
        ("Oct 9, 2026 1000 AM", "Oct 10, 2026 900 AM"),
        ("Oct 1, 2026 1230 AM", "Oct 1, 2026 115 AM"),
        ("Oct 1, 2026 115 PM", "Oct 1, 2026 1000\u202fPM"),
        ("Dec 31, 2026 1159 PM", "Jan 1, 2027 1201 AM"),
    ],
)
def test_brightspaces_last_attempt_counts(tmp_path, earlier, later):
    files = {f"7-55 - Ann - Lee - {later}/hw.scm": NEW_F, f"7-55 - Ann - {earlier}/aid.scm": F}
    roster = read_zip(tmp_path, files | {"index.html": "<p>"})
    assert (roster.layout, summary(roster)) == (
        "Brightspace",
        [("Ann - Lee", "7", None, ["hw.scm"])],
    )


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (["ann_1_10_hw.scm", "Bob_2_assignsubmission_file/hw.scm"], "but not"),
        (["hw_4_1_a.scm", "bob.scm", "cy.scm"], "but not bob.scm, cy.scm. Give --layout canvas"),
        (
            [f"7-55 - Ann - {day}. Okt 2026 1000/hw.scm" for day in "12"],
            "last attempt is not known",
        ),
        (["week4/ann.scm", "week4/bob.scm"], "Give --layout plain"),
    ],
)
def test_an_export_that_fits_no_one_layout_is_refused(tmp_path, files, words):
    with pytest.raises(SchemeError, match=words):
        read_zip(tmp_path, dict.fromkeys(files, F))


@pytest.mark.parametrize(
    ("folder", "word", "names"),
    [("", "plain", "bob hw_4_1_a"), ("week4/", "plain", "bob hw_4_1_a"), ("", "canvas", "bob hw")],
)
def test_the_teacher_can_name_the_layout(tmp_path, folder, word, names):
    (tmp_path / "e.zip").write_bytes(zipped({f"{folder}hw_4_1_a.scm": F, f"{folder}bob.scm": G}))
    assert [it.name for it in read_export(tmp_path / "e.zip", word=word).handins] == names.split()


def test_moodle(export):
    roster = export(
        {
            "Zoë O'Neil_21_assignsubmission_file_/src/hw4.scm": F,
            "Zoë O'Neil_21_assignsubmission_onlinetext_/onlinetext.html": "<p>Hello</p>",
            "Participant_22_assignsubmission_file/hw4.scm.txt": F,
            "Participant_23_assignsubmission_file_hw4.scm": F,
            "Participant_23_assignsubmission_file_aid.scm": G,
            ". Singh_24_assignsubmission_file_/hw4.zip": zipped({"hw4/a.scm": F}),
        }
    )
    assert roster.layout == "Moodle"
    assert summary(roster) == [
        (". Singh", "24", None, ["a.scm"]),
        ("Participant", "22", None, ["hw4.scm.txt"]),
        ("Participant", "23", None, ["aid.scm", "hw4.scm"]),
        ("Zoë O'Neil", "21", None, ["hw4.scm"]),
    ]


@pytest.mark.parametrize(
    ("name", "wrapper"), [("hw-4-submissions", ""), ("export", "hw-4-submissions/")]
)
def test_clones(export, name, wrapper):
    files = {
        "hw-4-ann-lee/hw.scm": F,
        "hw-4-ann-lee/.git/refs/old.scm": G,
        "hw-4-bob/.git/HEAD": "",
        "hw-4-bob/README.md": "Write f.",
    }
    roster = export({wrapper + name: text for name, text in files.items()}, name)
    assert roster.layout == "clones"
    assert summary(roster) == [("ann-lee", "ann-lee", None, ["hw.scm"]), ("bob", "bob", None, [])]


def test_one_entry_for_each_student(export):
    roster = export(
        {
            "ann/deep/er/hw.scm": F,
            "bob.scm": F,
            "bob.pdf": PDF,
            "cy.tar.gz": tarred({"./hw.scm": F, "._hw.scm": b"\0\5"}),
            "di.zip": zipped({"hw.zip": zipped({"hw.ss": F}), "__MACOSX/x.scm": G}),
            "e.f": F.encode("utf-16"),
            "e.g.scm.txt": F,
            "hal.docx": zipped({"[Content_Types].xml": "", "word/document.xml": F}),
        }
    )
    assert roster.layout == "one entry for each student"
    found = {handin.name: list(texts(handin).values()) for handin in roster.handins}
    assert found == {name: [F] for name in ["ann", "bob", "cy", "di", "e.f", "e.g"]} | {"hal": []}
    assert "office document" in roster.handins[-1].notes[1]


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ann.tar.bz2", tarred({"hw.scm": F}, "bz2")),
        ("ann.tar.xz", tarred({"hw.scm": F}, "xz")),
        ("ann.scm.gz", gzip.compress(F.encode())),
        ("ann.zip.xz", lzma.compress(zipped({"hw.scm": F}))),
        ("ann.ipynb", notebook(("markdown", "Words. " * 20_000), ("code", [F[:4], F[4:]]))),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_the_work_is_found_however_it_is_packed(tmp_path, name, content):
    (handin,) = read_zip(tmp_path, {f"ann_1_2_{name}": content}).handins
    assert (list(texts(handin).values()), handin.notes) == ([F], [])


@pytest.mark.parametrize("text", ["{", "[]", '{"cells": [1]}', notebook(("code", [1])), "[" * 9999])
def test_a_damaged_notebook_is_named(tmp_path, text):
    (handin,) = read_zip(tmp_path, {"ann.ipynb": text}).handins
    assert handin.notes[1] == "ann.ipynb is a damaged notebook."


def test_canvas_may_leave_nothing_of_a_name(export):
    roster = export({"_11_501_hw.scm": F, "_LATE_12_502_hw.scm": F})
    assert summary(roster) == [("11", "11", False, ["hw.scm"]), ("12", "12", True, ["hw.scm"])]


ANN, BOB = {"ann_1_10_hw.scm": F}, {"bob_2_20_hw.scm": F}


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


@pytest.mark.parametrize(
    ("files", "strays"),
    [
        ({"week4.zip": zipped(ANN | BOB), "marks.csv": ""}, ["marks.csv"]),
        (under("week4", ANN | BOB) | {"handout.pdf": PDF}, ["handout.pdf"]),
        (under("week4", ANN | BOB) | {"week4.zip": zipped(ANN | BOB)}, []),
        (under("all/week4", ANN | BOB) | {"all/notes.txt": "To do"}, ["notes.txt"]),
        ({"submissions.zip": zipped({"ann.scm": F, "bob.scm": F})}, []),
        (
            under("hw-submissions", {"hw-ann/hw.scm": F, "hw-bob/hw.scm": F}) | {"notes": "To do"},
            ["notes"],
        ),
    ],
)
def test_a_class_inside_the_export_is_not_taken_for_one_student(export, files, strays):
    roster = export(files)
    assert [(each.name, len(each.files)) for each in roster.handins] == [("ann", 1), ("bob", 1)]
    assert roster.strays == strays


def test_the_exports_of_two_sections_make_one_class(export):
    second = zipped({"cy_3_30_hw.scm": F, "di_4_40_hw.scm": F})
    roster = export(under("first", ANN | BOB) | {"second.zip": second, "ed.scm": F})
    assert [each.id or each.name for each in roster.handins] == ["1", "2", "3", "4", "ed"]


@pytest.mark.parametrize(
    ("own", "others"), [({"hw_4_1_a.scm": F, "hw_5_1_b.scm": F}, "b"), (ANN | BOB, "bc")]
)
def test_a_students_folder_is_not_taken_for_a_class(export, own, others):
    roster = export(under("a", own) | {f"{name}/hw.scm": F for name in others})
    assert [each.name for each in roster.handins] == ["a", *others]


def test_who_has_no_scheme_is_told_why(export):
    files = {"a.scm": " \n", "b.scm": PDF, "c.html": f"<pre>\n{F}</pre>", "d.txt": "(a) No time."}
    assert [(handin.files, handin.notes[1]) for handin in export(files).handins] == [
        ([], "a.scm is empty."),
        ([], "b.scm is a PDF document, not plain text."),
        ([], "c.html is a web page, not plain text."),
        ([], "d.txt holds no Scheme."),
    ]


def test_a_year_in_each_name_is_no_id(export):
    roster = export({"ann_2024_1_hw.scm": F, "bob_2024_1_hw.scm": F})
    assert [handin.name for handin in roster.handins] == ["ann_2024_1_hw", "bob_2024_1_hw"]


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"ann/hw.scm": F}, ["ann"]),
        ({"class/ann/hw.scm": F, "class/ann/aid.scm": G}, ["ann"]),
        ({"ann/submission/hw.scm": F}, ["ann"]),
        ({"all/submissions/ann.scm": F, "all/submissions/bob.scm": G}, ["ann", "bob"]),
        ({"week4/ann/hw.scm": F, "week4/bob.zip": zipped({"hw.scm": F})}, ["ann", "bob"]),
        ({"submissions/ann.scm": F, "submissions/bob.pdf": PDF}, ["ann", "bob"]),
    ],
)
def test_a_lone_folder_is_a_student_or_the_class(export, files, names):
    assert [handin.name for handin in export(files).handins] == names


def test_a_folder_with_one_folder_of_files_is_a_class_of_one(tmp_path):
    roster = read_export(unpacked(tmp_path, {"ann/hw.scm": F, "ann/aid.scm": G}))
    assert roster.lines(roster.handins)[1] == "  ann: ann (aid.scm, hw.scm)"


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth > 1 else {"hw.scm": F})


@pytest.mark.parametrize(
    ("archive", "words"),
    [
        (lambda: zipped({"hw.scm": F, "../bob/hw.scm": G}), "climbs out of its folder"),
        (lambda: zipped({"a\\..\\..\\hw.scm": F}), "climbs out of its folder"),
        (lambda: tarred({"/tmp/hw.scm": F}), "climbs out of its folder"),
        (lambda: zipped({"C:/hw.scm": F}), "climbs out of its folder"),
        (lambda: zipped({"hw.scm": F, "big": bytes(101 << 20)}), "more than 100 MB"),
        (lambda: tarred({"hw.scm": F, "big": bytes(101 << 20)}), "more than 100 MB"),
        (lambda: zipped(dict.fromkeys("ab", zipped({"x": bytes(60 << 20)}))), "more than 100 MB"),
        (lambda: bz2.compress(bytes(1 << 20)) * 101, "more than 100 MB"),
        (lambda: lzma.compress(b"x")[:20] + bytes(40), "is damaged"),
        (lambda: zipped({f"{n}.scm": F for n in range(2001)}), "more than 2,000 files"),
        (lambda: nested(gathering.MOST_NESTING + 1), "more than 3 deep"),
        (lambda: zipped({"hw.scm": F})[:40], "is damaged"),
        (lambda: b"Rar!\x1a\x07\x00", "cannot be opened"),
    ],
)
def test_a_bad_archive_is_refused_for_its_student_alone(tmp_path, archive, words):
    ann, bob = read_zip(tmp_path, {"ann.zip": archive(), "bob.zip": nested(3)}).handins
    assert (ann.files, texts(bob)) == ([], {"hw.scm": F})
    assert words in " ".join(ann.notes)
    assert [path.name for path in tmp_path.iterdir()] == ["export.zip"]


def test_what_climbs_out_of_the_export_costs_only_its_student(tmp_path):
    roster = read_zip(tmp_path, {"ann/../bob/hw.scm": G, "bob/hw.scm": F, "../cy.scm": F})
    assert [texts(handin) for handin in roster.handins] == [{}, {"hw.scm": F}]
    assert roster.strays == ["../cy.scm"]


def test_a_damaged_export_gives_nobody_0(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("ann.scm", F)
    damaged = (tmp_path / "export.zip").read_bytes().replace(b"(f) 1", b"(f) 2")
    (tmp_path / "export.zip").write_bytes(damaged)
    with pytest.raises(SchemeError, match=r"in the export, ann\.scm is damaged"):
        read_export(tmp_path / "export.zip")


@needs_links
def test_a_link_to_anothers_work_is_not_followed(tmp_path):
    link = zipfile.ZipInfo("hw.scm")
    link.external_attr = stat.S_IFLNK << 16
    unpacked(tmp_path, {"ann/hw.scm": F, "bob/notes": "", "cy.zip": zipped({link: "ann/hw.scm"})})
    (tmp_path / "bob/hw.scm").symlink_to(tmp_path / "ann/hw.scm")
    _, *others = read_export(tmp_path).handins
    assert [(each.files, "is a link" in each.notes[1]) for each in others] == [([], True)] * 2


def test_a_name_keeps_its_spaces_but_no_control_code(tmp_path):
    roster = read_zip(tmp_path, {"山田\u3000太郎\x1b_1_assignsubmission_file_/hw.scm": F})
    assert roster.handins[0].name == "山田\u3000太郎\\x1b;"


def test_a_macs_names_are_read_as_utf_8(tmp_path):
    (tmp_path / "e.zip").write_bytes(zipped({"zoXX.scm": F}).replace(b"XX", "ë".encode()))
    assert read_export(tmp_path / "e.zip").handins[0].name == "zoë"


def test_each_student_gets_a_label_that_any_disk_can_hold(tmp_path):
    names = ["Ann", "ann", "con", "a:b", "a?b", "x\x1b[2J", "é" * 300]
    labels = [it.label for it in read_zip(tmp_path, {f"{n}/hw.scm": F for n in names}).handins]
    assert labels == ["a_b", "a_b-2", "Ann", "ann-2", "_con", "x_[2J", "é" * 75]
