"""For any class in any layout, each student gets exactly their own mark, and every other cell is
as it was."""

import csv
import io
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

FIRST = ["Ann", "Zoë", "Mary Jo", "太郎", "Late", "Anon", "Li"]
LAST = ["Lee", "O'Neil", "Roy-Wu", "de la Cruz", "Team", "2"]
FILES = ["hw4.scm", "hw4-1.scm", "hw4-2.scm", "2026_hw.scm", "a_1_2_b.scm", "x - y.scm", "hw.txt"]


class Student(NamedTuple):
    """`files` has the points that each earns. `other` is an ID in another system."""

    first: str
    last: str
    id: int
    other: int
    login: str
    group: str
    files: dict[str, float]

    @property
    def name(self):
        return f"{self.first} {self.last}"


def some_files(random):
    names = random.sample(FILES, random.randint(1, 3))
    return {name: random.randrange(120) / 4 for name in names}


def some_class(random):
    """Names may be shared, and one's login, group or other ID may be another's ID."""
    size = random.randint(3, 9)
    ids = random.sample([*range(1, 8), *range(4700, 4708)], size)
    logins = random.sample(["ann", "a_lee", "a_roy", "li-2", "hw_4", "x.y", *map(str, ids)], size)
    columns = zip(ids, random.sample(ids, size), logins, strict=True)
    return [
        Student(random.choice(FIRST), random.choice(LAST), *each, "", some_files(random))
        for each in columns
    ]


def attempts(random, student):
    """The time and files of each, in any order. The last has the student's own."""
    last = datetime(2026, 10, 1) + timedelta(minutes=random.randrange(20_000))
    earlier = [last - timedelta(minutes=it) for it in random.sample(range(1, 3000), 2)]
    found = [(last, student.files), *((it, some_files(random)) for it in earlier)]
    return random.sample(found[: (count := random.randint(1, 3))], count)


def canvas(random, student, name=None):
    name = name or "".join(filter(str.isalnum, student.last + student.first)).lower()
    start = f"{name}_{random.choice(['', 'LATE_'])}{student.id}"
    return {
        f"{start}_{random.randrange(90_000, 99_999)}_{it}": n for it, n in student.files.items()
    }


def canvas_groups(random, student):
    return canvas(random, student, f"team_{student.other % 10}" if student.id > 99 else None)


def moodle(random, student):
    start = f"{student.name}_{student.id}_assignsubmission_file{random.choice(['/', '_/', '_'])}"
    return {start + name: points for name, points in student.files.items()}


def moodle_teams(random, student):
    start = f"{student.group}_{student.other}_assignsubmission_file/"
    return {start + name: points for name, points in student.files.items()}


def blackboard(random, student):
    entries = {}
    for time, files in attempts(random, student):
        start = f"HW_4_2026_{student.login}_attempt_{time:%Y-%m-%d-%H-%M-%S}"
        entries[f"{start}.txt"] = f"Name: {student.name} ({student.login})\n"
        entries |= {f"{start}_{name}": points for name, points in files.items()}
    return entries


def brightspace(random, student):
    entries = {"index.html": "<html>"}
    for time, files in attempts(random, student):
        when = f"{time:%b} {time.day}, {time.year} {time.hour % 12 or 12}{time:%M %p}"
        start = f"{student.other}-55 - {student.name} - {when}"
        entries |= {f"{start}/{name}": points for name, points in files.items()}
    return entries


def clones(random, student):
    return {f"hw-4-submissions/hw-4-{student.login}/{it}": n for it, n in student.files.items()}


def plain(random, student):
    return {f"class/{student.login}@school/{it}": n for it, n in student.files.items()}


def gradebook(random, students, is_moodles, cells):
    """Its rows, where `cells` has what each student has in the homework's column."""
    if is_moodles:
        header = ["Identifier", "Full name", "Username", "Group", "Grade", "Maximum Grade"]
        return [header] + [
            [
                f"Participant {it.id}",
                it.name,
                f"{it.login}@school",
                it.group,
                cells[it.id],
                "100.00",
            ]
            for it in students
        ]
    is_split = random.random() < 0.5
    names = ["LastName", "FirstName"] if is_split else ["Student"]
    rows = [[*names, "ID", "SIS Login ID", "HW 3 (77)", "HW 4 (78)", "Exam (79)"]]
    rows.append(["  Points Possible", *[""] * (len(names) + 1), "10.00", "100.00", "100.00"])
    for it in students:
        names = [it.last, it.first] if is_split else [f"{it.last}, {it.first}"]
        rows.append([*names, it.id, f"{it.login}@school", random.randrange(11), cells[it.id], ""])
    return rows


def saved(random, rows):
    text = io.StringIO()
    quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    style = {"delimiter": random.choice(",;\t"), "lineterminator": random.choice(["\n", "\r\n"])}
    csv.writer(text, quoting=quoting, **style).writerows(rows)
    return text.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))


LAYOUTS = [canvas, canvas_groups, moodle, moodle_teams, blackboard, brightspace, clones, plain]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_gets_their_own_mark_and_nothing_else_changes(marked, layout):
    for seed in range(15):
        random = Random(f"{layout.__name__} {seed}")
        students = some_class(random)
        if layout is brightspace:
            students = list({each.name: each for each in students}.values())
        present = random.sample(students, max(1, len(students) - random.randrange(3)))
        owners = {each.id: each for each in present}
        if layout is moodle_teams:
            students = [it._replace(group=f"Team_{random.randrange(4)}") for it in students]
            teams = {it.group: it for it in students if it.id in owners}
            present, owners = teams.values(), {it.id: teams.get(it.group) for it in students}
        export = {name: it for each in present for name, it in layout(random, each).items()}

        before = {each.id: random.choice(["", "", "", "90.00", "EX", "N/A"]) for each in students}
        overwrites = random.random() < 0.5
        after = dict(before)
        for number, cell in before.items():
            if owners.get(number) and (not cell or (overwrites and cell == "90.00")):
                after[number] = f"{sum(owners[number].files.values()):g}"
        is_moodles = layout.__name__.startswith("moodle") or (layout in LAYOUTS[4:] and seed % 2)
        source, expected = (
            saved(Random(seed), gradebook(Random(seed), students, is_moodles, cells))
            for cells in (before, after)
        )
        options = [
            "--gradebook",
            "in.csv",
            "out.csv",
            "--column",
            "Grade" if is_moodles else "HW 4",
        ]
        options += ["--overwrite"] if overwrites else []
        status, shown = marked(export, *options, files={"in.csv": source})
        assert (seed, status) == (seed, 0), shown
        assert Path("out.csv").read_bytes() == expected, shown
