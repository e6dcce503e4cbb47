;;;; Strings: the procedures that call another on each character.

;;; The string of the procedure's results for each character. Given several strings, it passes one
;;; character of each, and stops with the shortest.
(define (string-map procedure text . more)
  (%join-text (across string-ref string-length map procedure text more)))

;;; Calls the procedure on each character in turn. Takes several strings as `string-map` does.
(define (string-for-each procedure text . more)
  (if (null? more)
      (do ((end (string-length text))
           (index 0 (+ index 1)))
          ((= index end))
        (procedure (string-ref text index)))
      (across string-ref string-length for-each procedure text more))
  #t)

(define (indexes-between text #!optional start end)
  (iota (string-length (substring text start end)) (if (default-object? start) 0 start)))

;;; The first true result of the predicate for a character of the string, or `#f`.
(define (string-any predicate text . more)
  (across string-ref string-length any predicate text more))

;;; Whether the predicate is true of every character of the string.
(define (string-every predicate text . more)
  (across string-ref string-length every predicate text more))

;;; Calls `(combine char result)` from left to right, with `initial` as the first result.
(define (string-fold combine initial text #!optional start end)
  (fold (lambda (index result) (combine (string-ref text index) result))
        initial
        (indexes-between text start end)))

;;; Like `string-fold`, from right to left.
(define (string-fold-right combine initial text #!optional start end)
  (fold-right (lambda (index result) (combine (string-ref text index) result))
              initial
              (indexes-between text start end)))

;;; The strings of a list, joined into one.
(define (string-concatenate strings)
  (apply string-append strings))

;;; How many characters the two strings have in common at their start.
(define (string-match-forward text other)
  (or (string-find-first-index (complement char=?) text other)
      (shortest-length text (list other))))

;;; How many characters the two strings have in common at their end.
(define (string-match-backward text other)
  (string-match-forward (string-reverse text) (string-reverse other)))

;;; How many characters of the string satisfy the predicate. Also takes the older order of
;;; arguments, `(string-count string matcher [start [end]])`.
(define (string-count predicate text . more)
  (if (string? predicate)
      (count (matches-at predicate text) (apply indexes-between predicate more))
      (across string-ref string-length count predicate text more)))

;;; The first index whose character satisfies the predicate, or `#f`.
(define (string-find-first-index predicate text . more)
  (first-true-index (at-index string-ref predicate text more) 0 (shortest-length text more) 1))

;;; The last index whose character satisfies the predicate, or `#f`.
(define (string-find-last-index predicate text . more)
  (first-true-index (at-index string-ref predicate text more)
                    (- (shortest-length text more) 1) -1 -1))

;;; The first index whose character matches a character, a set or a predicate, or `#f`.
(define (string-index text matcher #!optional start end)
  (find (matches-at text matcher) (indexes-between text start end)))

(define (matches-at text matcher)
  (at-index string-ref (character-test matcher) text '()))

(define (first-true-index true-at? index end step)
  (cond ((= index end) #f)
        ((true-at? index) index)
        (else (first-true-index true-at? (+ index step) end step))))

(define (shortest-length text more)
  (apply min (map string-length (cons text more))))

;; A predicate for a character, a set of characters or a predicate.
(define (character-test matcher)
  (cond ((char? matcher) (lambda (char) (char=? char matcher)))
        ((char-set? matcher) (char-set-predicate matcher))
        (else matcher)))

;;; The predicate that is true of the set's characters.
(define (char-set-predicate characters)
  (lambda (char) (and (char? char) (char-in-set? char characters))))
