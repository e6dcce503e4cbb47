"""The numeric tower. Unless a case says otherwise, its answer is MIT Scheme 12.1's."""

import random
import struct

import pytest
from harness import failure, printed, written

from schemely.data.numerals import format_number, parse_number

VALUES = [
    (
        "(list (+ -1.-0.i 1.) (- 1. 0.+0.i) (* -1.-0.i 2) (sqrt -1.-0.i))",
        "(0.-0.i 1.-0.i -2.-0.i 0.-1.i)",
    ),
    (
        "(list 5e-324 1e-310 2.4e-322)",
        "(4.9406564584124654e-324 9.99999999999997e-311 2.420921664622108e-322)",
    ),
    ("(list (sqrt 1/4) (sqrt -4.) (sqrt +2i) (sqrt -0.))", "(1/2 +2.i 1+i -0.)"),
    ("(list (expt 4 1/2) (expt 27/8 2/3) (expt 2/3 -2) (expt 1+i -2))", "(2 2.25 9/4 -1/2i)"),
    ("(list (expt 0. 0) (expt 2. 0) (expt 10. 400) (expt -1 (expt 10 30)))", "(1 1. +inf.0 1)"),
    ("(list (expt 1.1 100) (expt 1.1 100.))", "(13780.612339822364 13780.61233982238)"),
    ("(list (expt .73 -6) (expt 1.7 -4))", "(6.60789052497827 .11973036721303626)"),
    ("(list (/ 0 1.5) (/ 7. 0) (/ 0. 0.) (* 0 +inf.0))", "(0 +inf.0 -nan.0 -nan.0)"),
    (
        "(list (apply - '(4.61 .1 .2 .7)) (/ 1.7 .3 .7 1.1))",
        "(3.6100000000000003 7.359307359307358)",
    ),
    ("(list (- 1/2 +nan.0) (- 1/2 .25))", "(+nan.0 .25)"),
    ("(list (max 1 +nan.0) (max +nan.0 1) (max 1/2 .3))", "(1. 1. .5)"),
    ("(list (real? 1+0.i) (< 1+0.i 2) (exact 1.5+2.5i))", "(#t #t 3/2+5/2i)"),
    ("(list (atan 0 1) (atan 0 -1) (sin +inf.0))", "(0 3.141592653589793 -nan.0)"),
    ("(list (round -.2) (round +inf.0) (numerator .5))", "(-0. +inf.0 1.)"),
    ("(call-with-values (lambda () (euclidean/ -7 -2)) list)", "(4 1)"),
    ("(call-with-values (lambda () (floor/ 7.5 2)) list)", "(3. 1.5)"),
    ("(list (bit-count -256) (integer-length -8) (bit-mask 2 3) (fix:lsh 8 -2))", "(8 3 24 2)"),
    ("(list (flo:sqrt -1.) (flo:/ 1. 0.) (flo:round->exact 2.5))", "(-nan.0 +inf.0 2)"),
    ("(list 2139699999999999.75 2.992e23)", "(2139699999999999.7 2.9920000000000002e23)"),
    ('(list (number->string 255.5 16) (string->number "#x1p4"))', '("1.ffp+7" 16.)'),
]

# The report's section 6.2, where it differs from MIT or asks for more.
REPORT = [
    ("(list (sqrt -1.0-0.0i) (sqrt -1.0+0.0i) (sqrt -3-4i))", "(0.+1.i 0.+1.i 1-2i)"),
    ("(list (log -0.) (log 0.))", "(-inf.0+3.141592653589793i -inf.0)"),
    (
        "(list #i#x1/10 -.5 .5-.25i 2. +inf.0 .5+inf.0i)",
        "(0.0625 -0.5 0.5-0.25i 2. +inf.0 0.5+inf.0i)",
    ),
    ("(list -1.7976931348623157e308 1e21 1e-100)", "(-1.7976931348623157e+308 1.0e+21 1.0e-100)"),
    ("(map number->string '(4.94e-324 -2.421e-320))", '("5.0e-324" "-2.421e-320")'),
    (
        "'(|+NaN.0abc| |-inf.0x| |+3x| |.5a| |+.| |@a|)",
        "(|+NaN.0abc| |-inf.0x| |+3x| |.5a| |+.| |@a|)",
    ),
    ("'(+ - ... +a -> .a +.a +inf a@)", "(+ - ... +a -> .a +.a +inf a@)"),
    ("(guard (e ((error? e) (apply + 1 '(2)))) (apply +))", "3"),
    ("(list (real? 3+0.i) (real? 3+0i) (integer? 4+0i) (rational? +nan.0))", "(#f #t #t #f)"),
    ("(list (finite? 1+inf.0i) (infinite? 1+inf.0i) (nan? +nan.0+2i))", "(#f #t #t)"),
    ("(list (exact-integer? 8.) (exact? #e2.5) (inexact? 1/2))", "(#f #t #f)"),
    ("(call-with-values (lambda () (truncate/ -9. 4)) list)", "(-2. -1.)"),
    ("(call-with-values (lambda () (exact-integer-sqrt 30)) list)", "(5 5)"),
    ("(list (lcm 6. -4) (gcd 0 -5) (denominator (inexact 3/8)))", "(12. 5 8.)"),
    ("(list (rationalize 314/100 1/100) (rationalize -.26 1/50))", "(22/7 -0.25)"),
    ("(list (log 1024 2) (expt 0 0.) (expt 0 2+i))", "(10. 1. 0)"),
    ('(list (string->number "1/0") (string->number "77" 8))', "(#f 63)"),
]

ERRORS = [
    ("(+ 1 2 'a)", "a, passed as the first argument to integer-add, is not the correct type."),
    ("(* 'a 2)", "a, passed as the first argument to integer-zero?, is not the correct type."),
    ("(< 1.5 'a)", "a, passed as the first argument to integer-multiply, is not the correct type."),
    ("(floor 'a)", "a, passed as an argument to floor, is not a real number."),
    ("(gcd 1.5 2)", "1.5, passed as an argument to gcd, is not an integer."),
    ("(floor-quotient 1 0)", "argument to integer-quotient, is not in the correct range."),
    ("(exact +inf.0)", "first argument to flonum-normalize, is not the correct type."),
    ("(shift-left 1 -1)", "second argument to integer-shift-left, is not in the correct range."),
    ("(expt 0. -1)", "Division by zero signalled by expt."),
    ("(random 1/2)", "Unsupported modulus: 1/2"),
    ("(random 1 2)", "2, passed as an argument to random-bytevector, is not a random state."),
]


@pytest.mark.parametrize(("text", "expected"), VALUES)
def test_value(text, expected):
    assert written(text) == expected


@pytest.mark.parametrize(("text", "expected"), REPORT)
def test_report(text, expected):
    assert written(text, "r7rs") == expected


@pytest.mark.parametrize(("text", "ending"), ERRORS)
def test_error(text, ending):
    assert failure(text).endswith(ending)


@pytest.mark.parametrize(
    "text",
    [
        "(expt 7 (expt 10 10))",
        "(expt 1/3+2/7i 300000)",
        "(arithmetic-shift 1 (expt 10 12))",
        '(string->number "#e1e99999999999")',
        "(make-vector 100000000000 0)",
        "(make-string 100000000000)",
        "(make-bytevector 100000000000)",
        '(string-pad-left "" 100000000000)',
        "(vector-grow #() 100000000000)",
    ],
)
def test_huge_results_are_refused(text):
    assert failure(text) == "Aborting!: out of memory"


@pytest.mark.parametrize(
    ("cutoff", "expected"),
    [
        ("(absolute 2)", "3.14 .12 12346."),
        ("(relative 3 scientific)", "3.14e0 1.25e-1 1.23e4"),
        ("(relative 4 engineering)", "3.142e0 125e-3 12.35e3"),
    ],
)
def test_cutoff_rounds_what_is_printed(cutoff, expected):
    text = f"""(parameterize ((param:flonum-printer-cutoff '{cutoff}))
                 (display (map number->string '(3.14159 .125 12345.999))))
               (display 3.14159)"""
    assert printed(text) == f"({expected})3.14159"


def test_floats_read_back_as_written():
    chance = random.Random(1)
    for _ in range(300):
        (number,) = struct.unpack("d", struct.pack("Q", chance.randrange(0x7FF << 52)))
        for radix in (10, 16):
            assert parse_number(format_number(number, radix), radix) == number


@pytest.mark.parametrize("radix", [2, 7, 10, 36])
def test_long_integers_read_back_as_written(radix):
    number = -(7**40_000)
    assert parse_number(format_number(number, radix), radix) == number


def test_a_seed_makes_random_repeatable():
    text = "(list (random 1000000) (random 1.) (random 1000000 (make-random-state #t)))"
    assert written(text, seed=5) == written(text, seed=5) != written(text, seed=6)


def test_a_copied_random_state_repeats_the_original():
    text = "(define copy (make-random-state)) (= (random (expt 10 30)) (random (expt 10 30) copy))"
    assert written(text) == "#t"
