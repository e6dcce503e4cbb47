;;;; Trimming, splitting, joining and building strings.

;;; The string without whitespace at either end. Given a set of characters or a predicate, it trims
;;; whatever does not match instead.
(define (string-trim text #!optional keep)
  (%string-trim text (characters-to-keep keep text) #t #t))

;;; Like `string-trim`, at the start only.
(define (string-trim-left text #!optional keep)
  (%string-trim text (characters-to-keep keep text) #t #f))

;;; Like `string-trim`, at the end only.
(define (string-trim-right text #!optional keep)
  (%string-trim text (characters-to-keep keep text) #f #t))

(define (characters-to-keep keep text)
  (if (default-object? keep)
      (char-set-difference (string->char-set text) char-set:whitespace)
      (matching-characters keep text)))

;; Turns a predicate into the set of the text's characters that satisfy it.
(define (matching-characters matcher text)
  (if (procedure? matcher)
      (list->char-set (filter matcher (char-set->list (string->char-set text))))
      matcher))

;;; The list of the string's fields. The delimiter is a character, a set or a predicate. If
;;; `allow-runs?` is true, several delimiters in a row count as one.
(define (burst-string text delimiter allow-runs?)
  (%string-split text (matching-characters delimiter text) allow-runs?))

;;; A procedure that splits a string into a list of fields. The options are `'delimiter` (by default
;;; whitespace) and `'allow-runs?` (by default `#t`), each followed by its value.
(define (string-splitter . options)
  (let ((delimiter (string-option options 'delimiter char-set:whitespace 'string-splitter))
        (allow-runs? (string-option options 'allow-runs? #t 'string-splitter)))
    (lambda (text #!optional start end)
      (burst-string (substring text start end) delimiter allow-runs?))))

;;; A procedure that joins a list of strings. The options are `'infix`, which goes between them,
;;; and `'prefix` and `'suffix`, which go around each one.
(define (string-joiner* . options)
  (let ((infix (string-option options 'infix "" 'string-joiner*))
        (prefix (string-option options 'prefix "" 'string-joiner*))
        (suffix (string-option options 'suffix "" 'string-joiner*)))
    (lambda (strings)
      (if (null? strings)
          ""
          (%join-text
           (cdr (append-map (lambda (text) (list infix prefix text suffix)) strings)))))))

;;; Like `string-joiner*`, but the procedure takes the strings as its arguments.
(define (string-joiner . options)
  (let ((join (apply string-joiner* options)))
    (lambda strings (join strings))))

(define (string-option options name default caller)
  (cond ((null? options) default)
        ((null? (cdr options)) (error:wrong-type-argument options caller))
        ((eq? (car options) name) (cadr options))
        (else (string-option (cddr options) name default caller))))

;;; A procedure that collects the characters and strings given to it. Called with no argument it
;;; gives the string so far, with `'count` its length, and with `'reset!` it starts again.
(define (string-builder #!optional size-hint)
  (let ((pieces '()))
    (lambda (#!optional piece)
      (cond ((char? piece) (set! pieces (cons piece pieces)) unspecific)
            ((string? piece) (set! pieces (cons (string-copy piece) pieces)) unspecific)
            ((or (default-object? piece) (eq? piece 'result)) (%join-text (reverse pieces)))
            ((eq? piece 'count) (string-length (%join-text pieces)))
            ((eq? piece 'reset!) (set! pieces '()) unspecific)
            (else (error "Unsupported argument:" piece))))))
