#lang racket
(for ([replace (list regexp-replace regexp-replace*)])
  (for ([insert (list "" "-" "<&>" "\\0\\2\\1" "\\&\\\\" "\\1\\$0" "\\9" "a\\b"
                      (λ (all . groups) (format "~a" (cons all groups))))])
    (writeln (for/list ([pattern (list #px"(\\w)(\\d)?" "x*" #rx"^a" #rx"$" #px"\\s+" "z" #px"\\b")])
               (replace pattern "a1 ax  b" insert)))))
(writeln (regexp-replaces "ab" '([#rx"a" "b"] [#rx"b" "c"])))
(writeln (regexp-replace "a" "cat" (regexp-replace-quote "&\\1")))
(writeln (regexp-replace* (regexp-quote "(a.[b])*") "x(a.[b])*y" "-"))
