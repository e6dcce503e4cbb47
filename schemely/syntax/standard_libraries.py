"""The names that each built-in library exports."""

R5RS_SYNTAX = """
    quote quasiquote unquote unquote-splicing lambda define set! if cond case and or else => let
    let* letrec begin do delay define-syntax let-syntax letrec-syntax syntax-rules ... _
"""

STANDARD_LIBRARIES = {
    "scheme base": """
        quote quasiquote unquote unquote-splicing lambda define define-values define-record-type
        set! if cond case and or when unless else => let let* letrec letrec* let-values let*-values
        begin do parameterize guard define-syntax let-syntax letrec-syntax syntax-rules syntax-error
        ... _ cond-expand include include-ci eq? eqv? equal? not boolean? boolean=? symbol? symbol=?
        symbol->string string->symbol number? complex? real? rational? integer? exact? inexact?
        exact-integer? = < > <= >= zero? positive? negative? odd? even? max min + * - / abs floor/
        floor-quotient floor-remainder truncate/ truncate-quotient truncate-remainder quotient
        remainder modulo gcd lcm numerator denominator floor ceiling truncate round rationalize
        square exact-integer-sqrt expt exact inexact number->string string->number pair? cons car
        cdr set-car! set-cdr! caar cadr cdar cddr null? list? make-list list length append reverse
        list-tail list-ref list-set! memq memv member assq assv assoc list-copy char? char=? char<?
        char>? char<=? char>=? char->integer integer->char string? make-string string string-length
        string-ref string-set! string=? string<? string>? string<=? string>=? substring
        string-append string->list list->string string-copy string-copy! string-fill! vector?
        make-vector vector vector-length vector-ref vector-set! vector->list list->vector
        vector->string string->vector vector-copy vector-copy! vector-append vector-fill!
        bytevector? make-bytevector bytevector bytevector-length bytevector-u8-ref
        bytevector-u8-set! bytevector-copy bytevector-copy! bytevector-append utf8->string
        string->utf8 procedure? apply map string-map vector-map for-each string-for-each
        vector-for-each call-with-current-continuation call/cc values call-with-values dynamic-wind
        make-parameter with-exception-handler raise raise-continuable error error-object?
        error-object-message error-object-irritants read-error? file-error? call-with-port
        input-port? output-port? textual-port? binary-port? port? input-port-open? output-port-open?
        current-input-port current-output-port current-error-port close-port close-input-port
        close-output-port open-input-string open-output-string get-output-string
        open-input-bytevector open-output-bytevector get-output-bytevector read-char peek-char
        read-line eof-object? eof-object char-ready? read-string read-u8 peek-u8 u8-ready?
        read-bytevector read-bytevector! newline write-char write-string write-u8 write-bytevector
        flush-output-port features
    """,
    "scheme case-lambda": "case-lambda",
    "scheme char": """
        char-alphabetic? char-ci<=? char-ci<? char-ci=? char-ci>=? char-ci>? char-downcase
        char-foldcase char-lower-case? char-numeric? char-upcase char-upper-case? char-whitespace?
        digit-value string-ci<=? string-ci<? string-ci=? string-ci>=? string-ci>? string-downcase
        string-foldcase string-upcase
    """,
    "scheme complex": "angle imag-part magnitude make-polar make-rectangular real-part",
    "scheme cxr": """
        caaar caadr cadar caddr cdaar cdadr cddar cdddr caaaar caaadr caadar caaddr cadaar cadadr
        caddar cadddr cdaaar cdaadr cdadar cdaddr cddaar cddadr cdddar cddddr
    """,
    "scheme eval": "environment eval",
    "scheme file": """
        call-with-input-file call-with-output-file delete-file file-exists? open-binary-input-file
        open-binary-output-file open-input-file open-output-file with-input-from-file
        with-output-to-file
    """,
    "scheme inexact": "acos asin atan cos exp finite? infinite? log nan? sin sqrt tan",
    "scheme lazy": "delay delay-force force make-promise promise?",
    "scheme load": "load",
    "scheme process-context": """
        command-line emergency-exit exit get-environment-variable get-environment-variables
    """,
    "scheme read": "read",
    "scheme repl": "interaction-environment",
    "scheme time": "current-jiffy current-second jiffies-per-second",
    "scheme write": "display write write-shared write-simple",
    "scheme r5rs": R5RS_SYNTAX
    + """
        * + - / < <= = > >= abs acos angle append apply asin assoc assq assv atan boolean? caar cadr
        cdar cddr caaar caadr cadar caddr cdaar cdadr cddar cdddr caaaar caaadr caadar caaddr cadaar
        cadadr caddar cadddr cdaaar cdaadr cdadar cdaddr cddaar cddadr cdddar cddddr
        call-with-current-continuation call-with-input-file call-with-output-file call-with-values
        car cdr ceiling char->integer char-alphabetic? char-ci<=? char-ci<? char-ci=? char-ci>=?
        char-ci>? char-downcase char-lower-case? char-numeric? char-ready? char-upcase
        char-upper-case? char-whitespace? char<=? char<? char=? char>=? char>? char?
        close-input-port close-output-port complex? cons cos current-input-port current-output-port
        denominator display dynamic-wind eof-object? eq? equal? eqv? eval even? exact->inexact
        exact? exp expt floor for-each force gcd imag-part inexact->exact inexact? input-port?
        integer->char integer? interaction-environment lcm length list list->string list->vector
        list-ref list-tail list? load log magnitude make-polar make-rectangular make-string
        make-vector map max member memq memv min modulo negative? newline not null-environment null?
        number->string number? numerator odd? open-input-file open-output-file output-port? pair?
        peek-char positive? procedure? quotient rational? rationalize read read-char real-part real?
        remainder reverse round scheme-report-environment set-car! set-cdr! sin sqrt string
        string->list string->number string->symbol string-append string-ci<=? string-ci<?
        string-ci=? string-ci>=? string-ci>? string-copy string-fill! string-length string-ref
        string-set! string<=? string<? string=? string>=? string>? string? substring symbol->string
        symbol? tan truncate values vector vector->list vector-fill! vector-length vector-ref
        vector-set! vector? with-input-from-file with-output-to-file write write-char zero?
    """,
    "srfi 0": "cond-expand",
    "srfi 1": """
        xcons cons* list-tabulate circular-list iota proper-list? circular-list? dotted-list?
        not-pair? null-list? list= first second third fourth fifth sixth seventh eighth ninth tenth
        car+cdr take drop take-right drop-right take! drop-right! split-at split-at! last last-pair
        length+ concatenate append! concatenate! reverse! append-reverse append-reverse! zip unzip1
        unzip2 unzip3 unzip4 unzip5 count fold fold-right pair-fold pair-fold-right reduce
        reduce-right unfold unfold-right append-map append-map! map! map-in-order pair-for-each
        filter-map filter partition remove filter! partition! remove! find find-tail take-while
        take-while! drop-while span break span! break! any every list-index delete delete!
        delete-duplicates delete-duplicates! alist-cons alist-copy alist-delete alist-delete! lset<=
        lset= lset-adjoin lset-union lset-union! lset-intersection lset-intersection!
        lset-difference lset-difference! lset-xor lset-xor! lset-diff+intersection
        lset-diff+intersection! cons list make-list list-copy pair? null? car cdr caar cadr cdar
        cddr caaar caadr cadar caddr cdaar cdadr cddar cdddr caaaar caaadr caadar caaddr cadaar
        cadadr caddar cadddr cdaaar cdaadr cdadar cdaddr cddaar cddadr cdddar cddddr list-ref length
        append reverse map for-each member memq memv assoc assq assv set-car! set-cdr!
    """,
    "srfi 2": "and-let*",
    "srfi 6": "open-input-string open-output-string get-output-string",
    "srfi 8": "receive",
    "srfi 9": "define-record-type",
    "srfi 11": "let-values let*-values",
    "srfi 16": "case-lambda",
    "srfi 23": "error",
    "srfi 30": "",
    "srfi 34": "guard raise with-exception-handler",
    "srfi 39": "make-parameter parameterize",
    "srfi 62": "",
    "srfi 69": """
        make-hash-table hash-table? alist->hash-table hash-table-equivalence-function
        hash-table-hash-function hash-table-ref hash-table-ref/default hash-table-set!
        hash-table-delete! hash-table-exists? hash-table-update! hash-table-update!/default
        hash-table-size hash-table-keys hash-table-values hash-table-walk hash-table-fold
        hash-table->alist hash-table-copy hash-table-merge! hash string-hash string-ci-hash
        hash-by-identity
    """,
    "srfi 87": "case else =>",
    "srfi 98": "get-environment-variable get-environment-variables",
    "srfi 131": "define-record-type",
    "srfi 219": "define",
}

# Exports every built-in name.
MIT_LIBRARY = "mit legacy runtime"
