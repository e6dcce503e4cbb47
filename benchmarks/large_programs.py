"""Programs that are large in one way each. Every maker takes a size and gives the program and what
`schemely` prints for it."""

import math

_PRIME = 1_000_000_007


def deep_data(size: int) -> tuple[str, str]:
    datum = "(" * size + "x" + ")" * size
    return f"(define d '{datum}) (equal? d '{datum}) (display d)", f";Value: #t\n{datum}"


def long_list(size: int) -> tuple[str, str]:
    items = " ".join(map(str, range(size)))
    return f"(define l '({items})) (apply + l)", f";Value: {sum(range(size))}\n"


def long_cond(size: int) -> tuple[str, str]:
    clauses = "\n".join(f"((= x {n}) {2 * n})" for n in range(size))
    return f"(define (f x) (cond {clauses})) (f {size - 1})", f";Value: {2 * size - 2}\n"


def nested_calls(size: int) -> tuple[str, str]:
    return f"(define (f x) (+ x 1)) {'(f ' * size}0{')' * size}", f";Value: {size}\n"


def nested_loops(size: int) -> tuple[str, str]:
    loops = "".join(f"(do ((i{n} 0 (+ i{n} 1))) ((= i{n} 1) n)\n" for n in range(size))
    return f"(define n 0) {loops}(set! n (+ n {size})){')' * size}", f";Value: {size}\n"


def factorial(size: int) -> tuple[str, str]:
    program = f"""
        (define (factorial n) (if (= n 0) 1 (* n (factorial (- n 1)))))
        (modulo (string->number (number->string (factorial {size}))) {_PRIME})"""
    return program, f";Value: {math.factorial(size) % _PRIME}\n"


def many_definitions(size: int) -> tuple[str, str]:
    definitions = "\n".join(f"(define (f{n + 1}) (+ 1 (f{n})))" for n in range(size))
    return f"(define (f0) 0) {definitions} (f{size})", f";Value: {size}\n"


def reloads(size: int) -> tuple[str, str]:
    again = "(define (half x) (car x)) (define (whole x) (* 2 (half x))) (set! n (whole '(21)))\n"
    return f"(define n 0) {again * size} (+ n 0)", ";Value: 42\n"


def filled_string(size: int) -> tuple[str, str]:
    program = f"""
        (define s (make-string {size} #\\a))
        (do ((i 0 (+ i 1))) ((= i {size}) (string-search-forward "a" (string-append s "a") 0))
          (string-set! s i #\\b))"""
    return program, f";Value: {size}\n"


# Each maker, with a size that is sure to work.
SIZES = {
    deep_data: 50_000,
    long_list: 200_000,
    long_cond: 2_000,
    nested_calls: 1_000,
    nested_loops: 40,
    factorial: 5_000,
    many_definitions: 500,
    reloads: 100,
    filled_string: 300_000,
}
