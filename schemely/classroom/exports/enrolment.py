"""Who is who: an export's students in the gradebook, and the student whom a teacher names."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from schemely.classroom.exports.gradebook import Gradebook
from schemely.classroom.exports.layouts import (
    ANONYMOUS,
    BRIGHTSPACE,
    CANVAS,
    MOODLE,
    Owner,
    squashed,
)
from schemely.classroom.exports.roster import Roster, label_of, labelled
from schemely.classroom.exports.sheets import id_in, plain
from schemely.classroom.sandbox.handins import Handin, Person
from schemely.data.errors import SchemeError
from schemely.support.text import listed


def enrolled(roster: Roster, book: Gradebook) -> list[Handin]:
    """The roster's hand-ins, each with its `person` if the gradebook has one, and a team's once for
    each member. Then come those who handed in nothing."""
    if roster.layout in (CANVAS, ANONYMOUS, MOODLE) and roster.layout != book.system:
        raise SchemeError(
            f"the export is {roster.layout}'s and {book.path} is {book.system}'s: their IDs differ."
        )
    found = [each for it in roster.handins for each in _placed(it, roster.layout, book)]
    claims: dict[Person, Handin] = {}
    for handin in found:
        if handin.person and (other := claims.setdefault(handin.person, handin)) is not handin:
            raise SchemeError(
                f"{other.origin} and {handin.origin} are both the work of {handin.real_name}. "
                "Take one out of the export."
            )
    nothing = Handin("", [], ["Nothing was handed in."])
    absent = (person for person in book.people.values() if person not in claims)
    return labelled([*found, *(_under_name(nothing, person, book) for person in absent)])


def _under_name(handin: Handin, person: Person, book: Gradebook) -> Handin:
    owner = Owner(book.system, person.name or person.id, person.id)
    return handin._replace(
        name=owner.name, id=person.id, label=label_of(owner), person=person, is_late=person.is_late
    )


def _placed(handin: Handin, layout: str, book: Gradebook) -> list[Handin]:
    everybody, key = book.people.values(), id_in(handin.id or handin.name)
    if layout == MOODLE and handin.id and (team := _team(handin, everybody)):
        return [_under_name(handin, member, book) for member in team]
    if layout == book.system and handin.id:
        people = [it for it in everybody if it.id == key]
    elif layout == BRIGHTSPACE and handin.id:
        # Its IDs are its own.
        people = [it for it in everybody if _spoken(it.name) == _spoken(handin.name)]
    else:
        people = [it for it in everybody if key in it.logins or (key == it.id and not handin.id)]
    if len(people) > 1:
        names = listed(f"{each.name} ({each.id})" for each in people)
        raise SchemeError(f"{handin.origin} may be the work of any of {names}. Rename it.")
    if not people:
        return [handin]
    (person,) = people
    if layout == MOODLE and handin.id and not _is_participant(handin, person):
        if person.group:
            # With that number, Moodle would give the team's page to this participant.
            return [handin._replace(id="")]
        raise SchemeError(
            f"{handin.origin} is not named after participant {person.id}, {person.name}. If it is "
            "a team's, --gradebook needs a worksheet with the column Group."
        )
    is_late = person.is_late if handin.is_late is None else handin.is_late
    return [handin._replace(person=person, is_late=is_late)]


def _team(handin: Handin, everybody: Iterable[Person]) -> list[Person]:
    """The members of the group that one of Moodle's folders is named after."""
    alike = [it for it in everybody if it.group and squashed(it.group) == squashed(handin.name)]
    members = [it for it in alike if it.group == handin.name] or alike
    if len(groups := {it.group for it in members}) > 1:
        raise SchemeError(f"{handin.origin} may be the work of any of {listed(sorted(groups))}.")
    return members


def _is_participant(handin: Handin, person: Person) -> bool:
    """Whether the number in one of Moodle's folders is this participant's, and not a team's."""
    if plain(handin.name) == "participant" or not person.name:
        return True
    if person.group:
        return squashed(person.name) in squashed(handin.name)
    words = set(map(squashed, person.name.split()))
    return not words.isdisjoint(map(squashed, re.split("[ _]", handin.name)))


def _spoken(name: str) -> str:
    """The same for "Lee, Ann" and "ann lee"."""
    last, _, first = name.partition(",")
    return plain(f"{first} {last}")


def _spellings(handin: Handin) -> Iterator[str]:
    yield from (handin.name, handin.real_name)
    yield from handin.person.logins if handin.person else ()


def named(handins: Sequence[Handin], word: str) -> list[Handin]:
    """The student with this ID or else this name, or else the members of this group."""
    if not word:
        raise SchemeError("the student's name or ID is missing.")
    tests: list[Callable[[Handin], object]] = [
        lambda it: word in (it.id, it.label, it.title),
        lambda it: id_in(word) in (id_in(it.id), it.person and it.person.id),
        lambda it: _spoken(word) in map(_spoken, _spellings(it)),
    ]
    for test in tests:
        found = list(filter(test, handins))
        if len(found) > 1:
            titles = listed(each.title for each in found)
            raise SchemeError(f"{word} could be any of {titles}. Give the ID.")
        if found:
            return found
    if team := [it for it in handins if it.person and plain(it.person.group) == plain(word)]:
        return team
    raise SchemeError(f"nobody in the export has the name or ID {word}.")
