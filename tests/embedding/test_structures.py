"""Mappings, tables and dataclasses across the boundary, and results as JSON and as pickles."""

import io
import json
import os
import pickle
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain

import pytest

from schemely import Interpreter, Opaque, Pair, Record, SchemeError, Symbol, Vector, plain

LINK = "(define-record-type link (link item next) link? (item item) (next next set-next!))"


@pytest.fixture
def scheme():
    return Interpreter(stdout=io.StringIO())


@dataclass
class User:
    name: str
    homeTown: str = "Oslo"
    rights: dict = field(default_factory=dict)
    _password: str = "secret"
    species = "human"

    @property
    def shouted(self):
        return self.name.upper()


def test_a_mapping_is_read_as_it_is_now(scheme):
    scheme["d"] = d = {"a": 1, (1, 2): [3], Symbol("s"): {"none": None}}
    assert scheme.eval("d") is d
    assert scheme.eval("(list (hash-table? d) (hash-table-ref d '(1 2)))") == [True, [3]]
    assert scheme.eval('(hash-table-ref (hash-table-ref d \'s) "none")') is False
    d["a"] = 5
    del d[Symbol("s")]
    assert scheme.eval("(hash-table->alist d)") == [Pair("a", 5), [[1, 2], 3]]
    assert scheme.eval("(hash-table-fold d (lambda (k v all) (cons v all)) '())") == [[3], 5]
    assert scheme.eval('(hash-table-ref/default d (vector 1 "x") \'no)') == Symbol("no")
    assert scheme.eval("#lang racket\n(for/list ([(k v) d]) (hash-ref d k))") == [5, [3]]


@pytest.mark.parametrize(
    "text",
    [
        "(hash-table-set! d 2 2)",
        "(hash-table-update! d 1 list)",
        "(hash-table-update!/default d 2 list 0)",
        "(hash-table-delete! d 1)",
        "(hash-table-clear! d)",
        "(hash-table-prune! list d)",
        "(hash-table-intern! d 2 list)",
        "#lang racket\n(hash-set! d 2 2)",
        "#lang racket\n(hash-remove! d 1)",
    ],
)
def test_a_mapping_cannot_be_changed(scheme, text):
    scheme["d"] = d = defaultdict(list, {1: [1]})
    with pytest.raises(SchemeError, match=r"is read-only|can be changed"):
        scheme.eval(text)
    scheme.eval("(hash-table-ref/default d 3 0) (set-car! (hash-table-ref d 1) 7)")
    copy = scheme.eval("(let ((c (hash-table-copy d))) (hash-table-set! c '(4) 4) c)")
    assert (d, copy) == ({1: [1]}, {1: [1], (4,): 4})


def test_an_exception_in_a_mapping_is_an_ordinary_error(scheme):
    scheme["d"] = os.environ
    assert scheme.eval(
        "(guard (e (#t (condition/report-string e))) (hash-table-ref d 1))"
    ).startswith("TypeError")


def test_an_iterator_inside_a_mapping_can_be_read_twice(scheme):
    scheme["d"] = {1: {2: iter([3])}}
    assert [scheme.eval("(hash-table-ref (hash-table-ref d 1) 2)") for _ in "ab"] == [[3], [3]]


@pytest.mark.parametrize("hidden", [{"a": 1}, User("ada"), print, [1]])
def test_an_opaque_object_stays_hidden(scheme, hidden):
    scheme["x"], scheme["echo"] = Opaque(hidden), lambda items: items
    assert scheme.eval("x") is hidden
    assert scheme.eval("(eq? x (car (echo (list x))))") is True
    assert scheme.eval("(or (hash-table? x) (procedure? x) (pair? x))") is False
    with pytest.raises(SchemeError, match="not a Python dataclass"):
        scheme.eval("(python-field x 'name)")


@pytest.mark.parametrize("maker", ["make-equal-hash-table", "make-strong-eqv-hash-table"])
def test_a_table_comes_out_as_a_mapping(scheme, maker):
    table = scheme.eval(f"""(define t ({maker}))
        (for-each (lambda (key) (hash-table-set! t key key)) '(1 "s" a (1 (2)) #(3) (4 . 5))) t""")
    assert isinstance(table, Mapping) and 2 not in table and table.get("a") is None
    assert dict(table) == {
        1: 1, "s": "s", Symbol("a"): Symbol("a"), (1, (2,)): [1, [2]], (3,): [3],
        Pair(4, 5): Pair(4, 5),
    }  # fmt: skip
    assert pickle.loads(pickle.dumps(table)) == dict(table)
    scheme.eval("(hash-table-clear! t)")
    assert len(table) == 0 and scheme["eq?"](table, scheme.eval_raw("t"))
    assert 1 not in scheme.eval("(make-string-hash-table)")


def test_only_a_dataclasss_public_fields_can_be_read(scheme):
    scheme["u"] = user = User("ada", rights={"read": True})
    user.name, user.extra = "Ada", 1
    assert scheme.eval('(list (python-field u \'name) (python-field u "homeTown"))') == [
        "Ada",
        "Oslo",
    ]
    assert scheme.eval("u") is user and scheme.eval("(python-field u 'rights)") is user.rights
    for name in ("_password", "species", "shouted", "extra", "__class__", "__dict__"):
        with pytest.raises(SchemeError, match="fields of User: name, homeTown, rights"):
            scheme.eval(f"(python-field u '{name})")
    for other in (User, os, {}, 3):
        with pytest.raises(SchemeError, match="not a Python dataclass"):
            scheme["python-field"](other, "name")


def test_iterators_and_views_go_in_as_lists_but_a_file_does_not(scheme):
    d, file = {1: 2}, io.StringIO("line")
    sources = d.keys(), d.values(), d.items(), enumerate("a"), reversed([1, 2]), chain([1], [2])
    assert scheme.written(sources) == '((1) (2) ((1 2)) ((0 "a")) (2 1) (1 2))'
    assert scheme["car"]([file]) is file and file.tell() == 0


def test_plain_gives_what_json_takes(scheme):
    scheme["u"] = User("ada")
    value = scheme.eval(f"""{LINK} (define t (alist->hash-table '((a . 1) (2 . b) ((x 1) . 3))))
        (list 'a #\\b 1/2 (vector #t) (cons 1 2) (bytevector 7) (link t '()) u)""")
    assert json.loads(json.dumps(plain(value))) == [
        "a", "b", 0.5, [True], [1, 2], [7],
        {"item": {"a": 1, "2": "b", '["x", 1]': 3}, "next": []},
        {"name": "ada", "homeTown": "Oslo", "rights": {}},
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("(list car)", "nothing for <Procedure"),
        ("(circular-list 1)", "contains itself"),
        ('(alist->hash-table \'((a . 1) ("a" . 2)))', "both become a"),
        ("(alist->hash-table '((1 . 1) (#t . 2)))", "both become true"),
    ],
)
def test_plain_refuses_what_json_cannot_hold(scheme, text, problem):
    with pytest.raises((TypeError, ValueError), match=problem):
        plain(scheme.eval(text))


@pytest.mark.parametrize(
    ("step", "inner"),
    [
        ("(list n x)", lambda x: x[1]),
        ("(vector n x)", lambda x: x[1]),
        ("(cons n x)", lambda x: x.cdr),
        ("(link n x)", lambda x: x.fields["next"]),
        ("(alist->hash-table (list (cons 1 (list x))))", lambda x: x[1][0]),
    ],
)
def test_a_deep_result_pickles_and_so_do_its_parts(scheme, step, inner):
    value = scheme.eval(f"{LINK} (fold (lambda (n x) {step}) 'end (iota 2001))")
    again = pickle.loads(pickle.dumps(inner(value)))
    for _ in range(2000):
        again = inner(again)
    assert again is Symbol("end") and plain(value)


def test_a_list_of_nodes_that_share_their_parents_pickles(scheme):
    for step in ("(list n (car all))", "(link n (car all))"):
        nodes = scheme.eval(f"{LINK} (fold (lambda (n all) (cons {step} all)) '(0) (iota 1000))")
        first, second, *_ = pickle.loads(pickle.dumps(nodes))
        assert (first.fields["next"] if isinstance(first, Record) else first[1]) is second


def test_a_wide_result_is_of_plain_lists(scheme):
    value = scheme.eval("(map (lambda (n) (list (vector n))) (iota 500))")
    assert (type(value), type(value[-1]), type(value[-1][0])) == (list, list, Vector)


def test_a_pickled_record_has_its_present_fields(scheme):
    ring = scheme.eval(f"{LINK} (define r (link 1 #f)) r")
    still_open = pickle.Pickler(io.BytesIO())
    still_open.dump(ring)
    scheme.eval("(set-next! r r)")
    again = pickle.loads(pickle.dumps(ring))
    assert (again.type_name, again.fields) == ("link", {"item": 1, "next": again})
    assert pickle.loads(pickle.dumps(again)).fields["item"] == 1
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(scheme.eval("(link car 1)"))
